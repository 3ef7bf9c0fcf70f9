export const DEFAULT_STORE = "sigleg.db";
export const DEFAULT_SETTINGS = "sigleg.yaml";
