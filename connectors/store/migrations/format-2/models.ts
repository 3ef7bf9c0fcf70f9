export const MODELS = `
`;
