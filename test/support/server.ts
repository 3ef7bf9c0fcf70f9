import { createServer } from "node:http";

/** A server on loopback. `answer` returns `{status, headers, body}`, or nothing if it answers by itself. */
export async function serve(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, "http://127.0.0.1");
    const seen = {
      path: url.pathname,
      query: url.searchParams,
      headers: request.headers,
      time: performance.now(),
    };
    requests.push(seen);
    const reply = await answer(seen, response);
    if (reply) response.writeHead(reply.status ?? 200, reply.headers).end(reply.body);
  });
  // It lasts as long as the process, and never keeps that alive.
  server.on("connection", (socket) => socket.unref()).unref();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { server, requests, url: `http://127.0.0.1:${server.address().port}` };
}
