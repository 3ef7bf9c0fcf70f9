export const PROVISIONS = `
`;
