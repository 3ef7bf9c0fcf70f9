export const DOCUMENTS = `
`;
