/**
 * @file Hands each HTTP request to the handler of its route.
 * Patterns may have parameters, as in `/orders/:id`.
 */
"use strict";

const { STATUS_CODES } = require("node:http");
const { text } = require("node:stream/consumers");

class HttpError extends Error {
  constructor(status) {
    super(STATUS_CODES[status]);
    this.status = status;
  }
}

function compile(pattern) {
  const parts = pattern.split("/").map((part) => {
    if (part.startsWith(":")) {
      return `(?<${part.slice(1)}>[^/]+)`;
    }
    return part.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  });
  return new RegExp(`^${parts.join("/")}/?$`);
}

async function readJson(request) {
  const body = await text(request);
  try {
    return body ? JSON.parse(body) : undefined;
  } catch {
    throw new HttpError(400);
  }
}

function send(response, status, body) {
  response.writeHead(status, {
    "content-type": "application/json",
    "cache-control": "no-store",
  });
  response.end(JSON.stringify(body));
}

/**
 * Makes a listener for `http.createServer`.
 *
 * @param {Record<string, Function>} handlers by route, such as `GET /orders/:id`
 */
function createRouter(handlers) {
  const routes = Object.entries(handlers).map(([route, handler]) => {
    const [method, pattern] = route.split(" ");
    return { method, path: compile(pattern), handler };
  });

  function find(method, path) {
    const candidates = routes.filter((route) => route.path.test(path));
    const route = candidates.find((candidate) => candidate.method === method);
    if (!route) {
      // A known path with another method
      // is not a missing page.
      throw new HttpError(candidates.length > 0 ? 405 : 404);
    }
    return route;
  }

  return async (request, response) => {
    try {
      const [path] = request.url.split("?");
      const route = find(request.method, path);
      const result = await route.handler({
        parameters: route.path.exec(path).groups ?? {},
        body: await readJson(request),
      });
      send(response, 200, result);
    } catch (error) {
      const status = error instanceof HttpError ? error.status : 500;
      send(response, status, { error: STATUS_CODES[status] });
    }
  };
}

module.exports = { createRouter, HttpError };
