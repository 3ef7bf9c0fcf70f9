import { z } from "zod";
import { recipientsIn } from "../../transforms/digest/recipients.ts";
import { filePath, listOf, type OptionRules, oneOf, section, text } from "../runtime/rules.ts";

const MAILBOX = String.raw`[^\s@<>,;:"()]+@[^\s@<>,;:"()]+`;
/** The messages never repeat the value, as a secret may have been pasted in by mistake. */
const address = z
  .string({ error: "give a mail address" })
  .regex(
    new RegExp(`^(?:${MAILBOX}|[^<>\\r\\n]*<${MAILBOX}>)$`),
    "give a mail address, such as ann@example.org",
  );
const variable = z
  .string({ error: "give the name of an environment variable" })
  .regex(
    /^[A-Za-z_]\w*$/,
    "give the name of an environment variable that holds the address, which is a secret",
  );
const mailServer = z
  .string({ error: "give a mail server" })
  .regex(
    /^(?:smtps?:\/\/)?(?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?\/?$/i,
    "give smtp://HOST:PORT or smtps://HOST:PORT. A user and password go in SIGLEG_SMTP_USER and SIGLEG_SMTP_PASSWORD",
  );

/** The library takes a single one too, as the settings do. */
function oneOrMore(item: z.ZodType<string>): z.ZodType {
  return z.preprocess((given) => (typeof given === "string" ? recipientsIn(given) : given), listOf(item));
}

export const DIGEST_OPTIONS: OptionRules = {
  settings: {
    digestDir: filePath,
    smtp: mailServer,
    mailFrom: address,
    profiles: z.record(
      z.string().regex(/^[\p{L}\p{N}][\p{L}\p{N} _&-]*$/u),
      section({
        areas: listOf(text),
        subjects: listOf(text),
        departments: listOf(text),
        words: listOf(text),
        watch: listOf(text),
        exclude: listOf(text),
        cut: text,
        email: oneOrMore(address),
        webhook: oneOrMore(variable),
      }),
      {
        error: (issue) =>
          issue.code === "invalid_key"
            ? "a profile's name is also its folder's, so keep to letters, digits, spaces and hyphens"
            : undefined,
      },
    ),
  },
  others: {
    format: oneOf(["text", "markdown", "html", "atom", "ics"]),
  },
};
