export const RUNS = `
`;
