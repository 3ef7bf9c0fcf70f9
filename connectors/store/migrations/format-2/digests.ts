export const DIGESTS = `
`;
