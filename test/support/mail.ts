import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";

/** A mail server on loopback. `refuses` may turn a recipient away, and `onArrival` may delay or fail a message. */
export async function mailServer(options = {}) {
  const office = { mails: [], logins: [], refuses: () => false, onArrival: () => undefined };
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: options.key ? [] : ["STARTTLS"],
    disableReverseLookup: true,
    onAuth({ username, password }, { secure }, done) {
      office.logins.push({ password, secure });
      done(password === "right-s3cret" ? null : new Error(`${password} is wrong`), { user: username });
    },
    onRcptTo: ({ address }, _, done) => done(office.refuses(address) ? new Error("No such user") : undefined),
    async onData(stream, { envelope }, done) {
      const mail = await PostalMime.parse(Buffer.concat(await stream.toArray()));
      office.mails.push({ ...mail, recipients: envelope.rcptTo.map(({ address }) => address) });
      done(await office.onArrival(mail));
    },
    ...options,
  });
  // A killed client resets its connection.
  server.on("error", () => undefined);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.server.unref();
  const port = server.server.address().port;
  return Object.assign(office, {
    settings: { smtp: `smtp://127.0.0.1:${port}`, mailFrom: "Digest <digest@example.org>" },
  });
}
