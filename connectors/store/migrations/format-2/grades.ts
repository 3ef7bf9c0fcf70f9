export const GRADES = `
`;
