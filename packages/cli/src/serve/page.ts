import type { IncomingMessage, RequestListener } from "node:http";
import sirv from "sirv";

/**
 * Any web page can make a browser call a loopback port. A foreign Host means a rebound DNS name, and a foreign
 * Origin another site. Any port number is accepted, so that an SSH tunnel works.
 */
export function isLocalRequest({ headers: { host = "", origin } }: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) && (origin ?? `http://${host}`) === `http://${host}`;
}

function securityHeaders(host: string | undefined): Map<string, string> {
  const policy = [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self' data:",
    `connect-src ws://${host}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ];
  return new Map([
    ["Content-Security-Policy", policy.join("; ")],
    ["Cross-Origin-Opener-Policy", "same-origin"],
    ["Cross-Origin-Resource-Policy", "same-origin"],
    ["Referrer-Policy", "no-referrer"],
    ["X-Content-Type-Options", "nosniff"],
  ]);
}

/** The page holds no data and needs no token: everything comes over the socket. */
export function pageHandler(directory: string): RequestListener {
  // `dev` looks at the disk on each request, so an upgrade under a running server serves whole files.
  const files = sirv(directory, { dev: true, etag: true });
  return (request, response) => {
    const refuse = (status: number, text: string) =>
      void response.writeHead(status, { "Content-Type": "text/plain" }).end(`${text}\n`);
    if (!isLocalRequest(request)) return refuse(403, "Open this page at 127.0.0.1 or localhost.");
    if (request.method !== "GET" && request.method !== "HEAD") return refuse(405, "Only GET and HEAD.");
    response.setHeaders(securityHeaders(request.headers.host));
    files(request, response, () => refuse(404, "Not found."));
  };
}
