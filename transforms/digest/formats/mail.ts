import type { Digest } from "../digest.ts";
import { CREDIT, LICENCE, layoutOf } from "../layout.ts";
import { digestHtml } from "./html.ts";
import { digestText } from "./text.ts";

export interface MailContent {
  subject: string;
  text: string;
  html: string;
}

const LONGEST_TITLE_IN_SUBJECT = 110;

/** The subject names the first entry, as that is all that a phone shows. */
export function mailOf(digest: Digest): MailContent {
  const { name, period, leading, rest } = layoutOf(digest);
  const [first, ...others] = [...leading, ...rest].flatMap(({ items }) => items);
  const title = first?.title.replace(/^The /, "") ?? period;
  const short =
    title.length > LONGEST_TITLE_IN_SUBJECT ? `${title.slice(0, LONGEST_TITLE_IN_SUBJECT)}…` : title;
  return {
    subject: `${name.replace("statutory instruments", "SIs")}: ${short}${others.length > 0 ? `, and ${others.length} more` : ""}`,
    text: `${digestText(digest)}\n\n${CREDIT} ${LICENCE}\n`,
    html: digestHtml(digest),
  };
}
