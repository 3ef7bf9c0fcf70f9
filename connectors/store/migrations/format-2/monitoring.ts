export const MONITORING = `
`;
