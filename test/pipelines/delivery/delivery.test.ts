import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { afterEach, describe, expect, it, vi } from "vitest";
import { HOSTILE, HOSTILE_ON_ONE_LINE } from "../../support/digest.ts";
import { mailServer } from "../../support/mail.ts";
import { morning } from "../../support/morning.ts";
import { publisher, WEIGHTY } from "../../support/publisher.ts";
import { serve } from "../../support/server.ts";
import { BIN, workspace } from "../../support/workspace.ts";

const SECRET = "s3cret";
const [ANN, BOB] = ["ann@example.org", "bob@example.org"];

afterEach(() => vi.unstubAllEnvs());

/** Stand-ins for both services. `fault` may answer in their place. */
async function webhooks() {
  const hooks = { posts: [], fault: () => undefined };
  const { url } = await serve(async ({ path }, response) => {
    const body = await json(response.req);
    const service = path.startsWith("/services/") ? "slack" : "teams";
    const fault = hooks.fault(service);
    if (fault) return fault === "hang" ? undefined : fault;
    hooks.posts.push({ service, body });
    return service === "slack" ? { body: "ok" } : { status: 202 };
  });
  const env = { SLACK: `${url}/services/T0/B0/${SECRET}`, TEAMS: `${url}/workflows/0/invoke?sig=${SECRET}` };
  for (const [name, address] of Object.entries(env)) vi.stubEnv(name, address);
  return Object.assign(hooks, { env });
}

/** As in "ann 1": who has had the digest that held which instrument. */
const received = (office, hooks = { posts: [] }) =>
  [
    ...office.mails.map(({ recipients, text }) => [recipients.join().split("@")[0], text]),
    ...hooks.posts.map(({ service, body }) => [service, JSON.stringify(body)]),
  ]
    .map(([reader, text]) => `${reader} ${/uksi\/2031\/(\d+)/.exec(text)[1]}`)
    .sort();

const everythingIn = ({ folder }) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile())
    .map((file) => readFileSync(`${file.parentPath}/${file.name}`, "latin1"))
    .join();

describe("delivery", () => {
  it("gives each reader each digest once, whatever fails, and keeps no secret", async () => {
    const [{ site, space, run }, office, hooks] = await Promise.all([morning(), mailServer(), webhooks()]);
    const profiles = { all: { email: [ANN, BOB, "Ann <ANN@example.org>"], webhook: ["SLACK", "TEAMS"] } };
    const options = { ...office.settings, profiles, timeoutSeconds: 1 };
    office.refuses = (address) => address === BOB;
    hooks.fault = (service) => (service === "slack" ? { status: 404, body: "channel_not_found" } : "hang");
    site.issue("uksi/2031/1");
    const error = await run(options).catch((thrown) => thrown);
    expect(error.message).toMatch(
      /bob@example.org: .*No such user[\s\S]*SLACK: .*404 \(channel_not_found\)[\s\S]*TEAMS: no answer/,
    );
    expect(received(office, hooks)).toEqual(["ann 1"]);

    hooks.fault = (service) => service === "slack" && { status: 500, body: hooks.env.SLACK };
    office.refuses = () => false;
    site.issue("uksi/2031/2");
    await expect(run(options)).rejects.toThrow(
      /^Digest 1 .* SLACK: the webhook answered 500\.\nDigest 2 .* SLACK/,
    );
    hooks.fault = () => undefined;
    expect((await run(options)).deliveries).toMatchObject(
      [1, 2].map((digest) => ({ digest, recipient: "SLACK", error: null })),
    );
    expect((await run(options)).deliveries).toEqual([]);
    expect(received(office, hooks)).toEqual(
      ["ann", "bob", "slack", "teams"].flatMap((reader) => [`${reader} 1`, `${reader} 2`]),
    );
    expect(hooks.posts.find(({ service }) => service === "teams").body.attachments[0].content.type).toBe(
      "AdaptiveCard",
    );
    expect(everythingIn(space) + error.stack).not.toContain(SECRET);
  });

  it("gives a corrected address what the wrong one missed, and a new reader nothing old", async () => {
    const [{ site, run }, office] = await Promise.all([morning(), mailServer()]);
    const runFor = (...email) => run({ ...office.settings, profiles: { all: { email } } });
    office.refuses = (address) => address.startsWith("bbo");
    site.issue("uksi/2031/1");
    await expect(runFor(ANN, "bbo@example.org")).rejects.toThrow("bbo@");
    await runFor(ANN, BOB);
    await runFor(ANN, BOB, "cat@example.org");
    expect(received(office)).toEqual(["ann 1", "bob 1"]);
  });

  it("keeps a title as text in a mail's headers and both its parts", async () => {
    const [{ site, run }, office] = await Promise.all([morning(), mailServer()]);
    site.issue("uksi/2031/1", { ...WEIGHTY, title: HOSTILE });
    await run({ ...office.settings, profiles: { all: { email: ANN } } });
    const [{ subject, recipients, headers, text, html }] = office.mails;
    expect(subject).toBe(`New SIs for all: ${HOSTILE_ON_ONE_LINE.slice("The ".length)}`);
    expect([recipients, headers.some(({ key }) => key === "bcc")]).toEqual([[ANN], false]);
    expect(text).toContain(HOSTILE_ON_ONE_LINE);
    expect(html).toContain("&lt;b&gt;[Hats]");
  });

  it("sends no password to a server without TLS, or with a certificate that nobody vouches for", async () => {
    const { site, run } = await morning();
    vi.stubEnv("SIGLEG_SMTP_USER", "digest");
    vi.stubEnv("SIGLEG_SMTP_PASSWORD", `right-${SECRET}`);
    site.issue("uksi/2031/1");
    for (const [options, problem] of [
      [{ disabledCommands: ["STARTTLS"], allowInsecureAuth: true }, "the password was not sent"],
      [{ disabledCommands: [] }, "certificate"],
    ]) {
      const office = await mailServer(options);
      await expect(run({ ...office.settings, profiles: { all: { email: ANN } } })).rejects.toThrow(problem);
      expect([office.logins, office.mails]).toEqual([[], []]);
    }
  });

  it.each([
    [{ profiles: { all: { webhook: `https://example.org/${SECRET}` } } }, "name of an environment variable"],
    [{ smtp: `smtp://me:${SECRET}@example.org` }, "SIGLEG_SMTP_PASSWORD"],
    [{ profiles: { all: { email: "ann" } } }, "give a mail address"],
    [{ profiles: { all: { email: ANN } } }, "name no mail server"],
    [
      { profiles: { all: { webhook: "NOT_SET_ANYWHERE" } } },
      "NOT_SET_ANYWHERE: that environment variable is not set",
    ],
  ])("says what is wrong with %j, and repeats no secret", async (options, problem) => {
    const { site, run } = await morning();
    site.issue("uksi/2031/1");
    const { message } = await run(options).catch((error) => error);
    expect(message).toContain(problem);
    expect(message).not.toContain(SECRET);
  });
});

const hasOpenssl = spawnSync("openssl", ["version"]).status === 0;

it.skipIf(!hasOpenssl)(
  "from the command line, over TLS: survives a kill, and a failure fails the run and status",
  async () => {
    const space = workspace();
    const request =
      "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem -out cert.pem -subj /CN=test";
    spawnSync("openssl", [...request.split(" "), "-addext", "subjectAltName=IP:127.0.0.1"], {
      cwd: space.folder,
    });
    const [site, office, hooks] = await Promise.all([
      publisher(),
      mailServer({ key: space.read("key.pem"), cert: space.read("cert.pem") }),
      webhooks(),
    ]);
    space.write(
      "sigleg.yaml",
      JSON.stringify({
        source: site.url,
        ...office.settings,
        profiles: { all: { email: ANN, webhook: "SLACK" } },
      }),
    );
    const start = (password) =>
      space.start(process.execPath, [BIN, "refresh"], {
        ...hooks.env,
        NODE_EXTRA_CA_CERTS: space.path("cert.pem"),
        SIGLEG_SMTP_USER: "digest",
        SIGLEG_SMTP_PASSWORD: `${password}-${SECRET}`,
      });
    const status = async () => (await space.run("status", "--max-age", "26h")).code;
    expect((await start("right").ended).code).toBe(0);

    site.issue("uksi/2031/1");
    const refused = await start("wrong").ended;
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("refused SIGLEG_SMTP_USER") });
    expect(await status()).toBe(1);

    const killed = start("right");
    office.onArrival = () => {
      killed.child.kill("SIGKILL");
      return killed.ended.then(() => undefined);
    };
    expect((await killed.ended).signal).toBe("SIGKILL");
    office.onArrival = () => undefined;
    expect([(await start("right").ended).code, await status()]).toEqual([0, 0]);
    // Only the mail that was being sent comes twice, and under one id.
    expect(received(office, hooks)).toEqual(["ann 1", "ann 1", "slack 1"]);
    expect(office.mails[1].messageId).toBe(office.mails[0].messageId);
    expect(office.logins.every(({ secure }) => secure)).toBe(true);
    expect(everythingIn(space) + refused.stdout + refused.stderr).not.toContain(SECRET);
  },
);
