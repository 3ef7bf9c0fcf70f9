export const LABELS = `
`;
