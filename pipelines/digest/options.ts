import { z } from "zod";
import { filePath, listOf, type OptionRules, oneOf, section, text } from "../runtime/rules.ts";

export const DIGEST_OPTIONS: OptionRules = {
  settings: {
    digestDir: filePath,
    profiles: z.record(
      z.string().regex(/^[\p{L}\p{N}][\p{L}\p{N} _&-]*$/u),
      section({ subjects: listOf(text), departments: listOf(text), words: listOf(text) }),
      {
        error: (issue) =>
          issue.code === "invalid_key"
            ? "a profile's name is also its folder's, so keep to letters, digits, spaces and hyphens"
            : undefined,
      },
    ),
  },
  others: {
    format: oneOf(["text", "markdown", "atom"]),
  },
};
