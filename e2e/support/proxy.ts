import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer as createHttpServer, request } from "node:http";
import { createServer } from "node:https";
import { connect, createServer as createNetServer } from "node:net";
import { join } from "node:path";
import { PUBLIC_NAME } from "../../scripts/lib/browser.ts";
import { test as base } from "./fixtures.ts";

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

export async function freePort() {
  const server = createNetServer();
  const port = await listen(server);
  await once(server.close(), "close");
  return port;
}

function makeCertificate(folder) {
  const [key, cert] = [join(folder, "key.pem"), join(folder, "cert.pem")];
  const flags = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=popask-test";
  const names = `subjectAltName=DNS:${PUBLIC_NAME},IP:127.0.0.1`;
  execFileSync("openssl", [...flags.split(" "), "-addext", names, "-keyout", key, "-out", cert], { stdio: "ignore" });
  return { file: cert, key: readFileSync(key), cert: readFileSync(cert) };
}

/** A TLS proxy on loopback, like one that a person would run. A test may change its fields as it goes. */
async function startProxy(folder) {
  const { file, ...certificate } = makeCertificate(folder);
  const [sockets, tunnels] = [new Set(), new Set()];
  const proxy = { certificate: file, target: await freePort(), rewritesHost: false, passesSockets: true, urls: [] };
  const headersOf = ({ headers, url }) => {
    proxy.urls.push(url);
    const host = proxy.rewritesHost ? `127.0.0.1:${proxy.target}` : headers.host;
    return { ...headers, host, "x-forwarded-proto": "https", "x-forwarded-host": headers.host };
  };

  const server = createServer(certificate, (incoming, response) => {
    const { method, url: path } = incoming;
    const outgoing = request({ host: "127.0.0.1", port: proxy.target, method, path, headers: headersOf(incoming) });
    outgoing.on("response", (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)));
    outgoing.on("error", () => response.headersSent || response.writeHead(502).end());
    incoming.pipe(outgoing);
  });
  server.on("connection", (socket) => sockets.add(socket));
  server.on("upgrade", (incoming, near) => {
    if (!proxy.passesSockets) return near.destroy();
    const far = connect(proxy.target, "127.0.0.1");
    const headers = Object.entries(headersOf(incoming)).map(([name, value]) => `${name}: ${value}\r\n`);
    far.write(`GET ${incoming.url} HTTP/1.1\r\n${headers.join("")}\r\n`);
    for (const end of [near, far]) {
      sockets.add(end);
      tunnels.add(end);
      end.on("error", () => near.destroy());
    }
    near.pipe(far).pipe(near);
  });

  return Object.assign(proxy, {
    port: await listen(server),
    /** The open sockets carry nothing more and never close, as when a phone changes network. */
    goSilent() {
      for (const end of tunnels) end.unpipe().pause();
    },
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  });
}

export const test = base.extend({
  tlsProxy: async ({ folder }, use) => {
    const proxy = await startProxy(folder);
    await use(proxy);
    proxy.close();
  },

  /** Stands in for ntfy. It answers with `status`, or never if that is unset. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  receiver: async ({}, use) => {
    const receiver = { status: 200, posts: [], url: "" };
    const server = createHttpServer(async (incoming, response) => {
      receiver.posts.push({ headers: incoming.headers, body: Buffer.concat(await incoming.toArray()).toString() });
      if (receiver.status) response.writeHead(receiver.status).end();
    });
    receiver.url = `http://127.0.0.1:${await listen(server)}/secret-topic`;
    await use(receiver);
    server.close().closeAllConnections();
  },

  /** Writes config.json for the proxy, with `more` settings, and returns the public origin. */
  setUp: async ({ home, tlsProxy }, use) =>
    use((more = {}) => {
      const config = { public_url: `https://${PUBLIC_NAME}:${tlsProxy.port}`, public_port: tlsProxy.target, ...more };
      writeFileSync(join(home.path, "config.json"), JSON.stringify(config));
      return config.public_url;
    }),

  /** Runs `popask pair`, and returns its link. */
  pair: async ({ popask }, use) =>
    use(async (...args) => {
      const { stdout, stderr } = await popask(["pair", ...args]).done;
      const [link] = /https:\S+/.exec(stdout) ?? [];
      if (!link) throw new Error(stderr);
      return link;
    }),
});
