/** Sends digests by SMTP. The password comes from the environment, and travels only over TLS. */
import { createHash } from "node:crypto";
import { createTransport } from "nodemailer";
import { encodeWord } from "nodemailer/lib/mime-funcs";
import pLimit from "p-limit";
import type { Digest } from "../../transforms/digest/digest.ts";
import { mailOf } from "../../transforms/digest/formats/mail.ts";
import { tidy } from "../../transforms/text/text.ts";
import { codeOf, messageOf } from "../../transforms/values/errors.ts";
import { DeliveryError } from "./delivery-error.ts";
import { isLoopback } from "./loopback.ts";

export interface MailOptions {
  /**
   * The mail server, as `smtp://host:587` or `smtps://host:465`. Its user and password, if it needs them,
   * are in `SIGLEG_SMTP_USER` and `SIGLEG_SMTP_PASSWORD`.
   */
  smtp?: string;
  /** The sender of mailed digests. Default: `SIGLEG_SMTP_USER`, if that is an address. */
  mailFrom?: string;
  timeoutSeconds?: number;
}

/** Throws a `DeliveryError`. */
type SendMail = (digest: Digest, recipient: string) => Promise<void>;

/** Microsoft 365 allows no more. */
const CONNECTIONS = 3;
const DEFAULT_TIMEOUT_SECONDS = 60;
const ENCODED_WORD_LENGTH = 52;
const LONGEST_REPLY = 200;

export function mailSender({
  smtp,
  mailFrom,
  timeoutSeconds = DEFAULT_TIMEOUT_SECONDS,
}: MailOptions): SendMail {
  const { SIGLEG_SMTP_USER: user, SIGLEG_SMTP_PASSWORD: pass } = process.env;
  const from = mailFrom ?? (user?.includes("@") ? user : undefined);
  const refusing =
    (problem: string): SendMail =>
    () =>
      Promise.reject(new DeliveryError(problem));
  if (!smtp) return refusing('the settings name no mail server. Add "smtp: smtp://HOST:587"');
  if (!from) return refusing('the settings name no sender. Add "mailFrom: ADDRESS"');
  if (!user !== !pass) return refusing("set both SIGLEG_SMTP_USER and SIGLEG_SMTP_PASSWORD, or neither");

  const server = new URL(smtp.includes("://") ? smtp : `smtp://${smtp}`);
  const timeout = timeoutSeconds * 1000;
  const transport = createTransport({
    host: server.hostname.replace(/^\[|\]$/g, ""),
    port: Number(server.port) || undefined,
    secure: server.protocol === "smtps:" || server.port === "465",
    auth: pass ? { user, pass } : undefined,
    requireTLS: Boolean(pass),
    // A relay on this machine seldom has a certificate that anyone vouches for.
    ignoreTLS: !pass && isLoopback(server),
    connectionTimeout: timeout,
    greetingTimeout: timeout,
    socketTimeout: timeout,
  });
  const limit = pLimit(CONNECTIONS);
  let refusedLogin: DeliveryError | undefined;
  return (digest, to) =>
    limit(async () => {
      // Many wrong passwords in a row would lock the account.
      if (refusedLogin) throw refusedLogin;
      try {
        const content = mailOf(digest);
        const headers = { "Auto-Submitted": "auto-generated" };
        await transport.sendMail({
          ...content,
          subject: literal(content.subject),
          from,
          to,
          headers,
          messageId: messageIdOf(digest, to),
        });
      } catch (error) {
        const failure = failureOf(error, pass);
        if (codeOf(error) === "EAUTH") refusedLogin = failure;
        throw failure;
      }
    });
}

/** A mail program would decode "=?…?=" in a title, unless the whole subject is encoded. */
function literal(subject: string): string {
  return subject.includes("=?") ? encodeWord(subject, "B", ENCODED_WORD_LENGTH) : subject;
}

/** The same at every try, so that a mail system can drop a second copy. */
function messageIdOf({ profile, number, until }: Digest, recipient: string): string {
  const hash = createHash("sha256")
    .update(JSON.stringify([profile, until, recipient]))
    .digest("hex");
  return `<digest-${number}.${hash.slice(0, 24)}@sigleg.invalid>`;
}

/** A server's reply to a login is never quoted, as it may repeat what was sent. */
function failureOf(error: unknown, password: string | undefined): DeliveryError {
  const code = codeOf(error);
  const { responseCode } = error as { responseCode?: number };
  if (code === "EAUTH")
    return new DeliveryError(
      `the mail server refused SIGLEG_SMTP_USER and SIGLEG_SMTP_PASSWORD (${responseCode ?? code})`,
    );
  const said = messageOf(error);
  const reply = tidy(password ? said.replaceAll(password, "(hidden)") : said).slice(0, LONGEST_REPLY);
  if (code === "ETLS" && password)
    return new DeliveryError(`the mail server gave no TLS, so the password was not sent (${reply})`, {
      isUnreachable: true,
    });
  return responseCode
    ? new DeliveryError(`the mail server refused it (${reply})`)
    : new DeliveryError(`the mail server could not be used (${reply})`, { isUnreachable: true });
}
