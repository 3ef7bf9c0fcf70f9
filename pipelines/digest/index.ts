export type { Digest, DigestEntry } from "../../transforms/digest/digest.ts";
export { type DigestFormat, formatDigest } from "../../transforms/digest/digest-formats.ts";
export type { Profile } from "../../transforms/digest/profiles.ts";
export { type DigestOptions, digest } from "./digest.ts";
