import { recipientsIn } from "../../transforms/digest/recipients.ts";
import {
  filePath,
  listOf,
  matching,
  named,
  type OptionRules,
  oneOf,
  oneOrMore,
  type Rule,
  section,
  text,
} from "../runtime/rules.ts";

const MAILBOX = String.raw`[^\s@<>,;:"()]+@[^\s@<>,;:"()]+`;

const address: Rule = matching(
  new RegExp(`^(?:${MAILBOX}|[^<>\\r\\n]*<${MAILBOX}>)$`),
  "give a mail address, such as ann@example.org",
);
const variable: Rule = matching(
  /^[A-Za-z_]\w*$/,
  "give the name of an environment variable that holds the address, which is a secret",
);
const mailServer: Rule = matching(
  /^(?:smtps?:\/\/)?(?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?\/?$/i,
  "give smtp://HOST:PORT or smtps://HOST:PORT. A user and password go in SIGLEG_SMTP_USER and SIGLEG_SMTP_PASSWORD",
);
const profileName: Rule = matching(
  /^[\p{L}\p{N}][\p{L}\p{N} _&-]*$/u,
  "a profile's name is also its folder's, so keep to letters, digits, spaces and hyphens",
);
const profile: Rule = section({
  areas: listOf(text),
  subjects: listOf(text),
  departments: listOf(text),
  words: listOf(text),
  watch: listOf(text),
  exclude: listOf(text),
  cut: text,
  email: oneOrMore(address, recipientsIn),
  webhook: oneOrMore(variable, recipientsIn),
});

export const DIGEST_OPTIONS: OptionRules = {
  settings: {
    digestDir: filePath,
    smtp: mailServer,
    mailFrom: address,
    profiles: named(profileName, profile),
  },
  others: { format: oneOf(["text", "markdown", "html", "atom", "ics"]) },
};
