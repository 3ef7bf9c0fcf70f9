export const PAGES = `
`;
