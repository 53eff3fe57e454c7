// Posts records with fetch, and prints each one that the server says it has stored.
/* eslint-env node */
const [url, atOnce] = process.argv.slice(2);

async function post(body) {
  const reply = await fetch(`${url}/info`, { method: "POST", body });
  const text = await reply.text();
  if (reply.status !== 200 || text !== "success") throw new Error(`${reply.status} ${text}`);
  console.log(body);
}

async function client(name) {
  for (let count = 0; count < 3; count++) {
    await post(`클라이언트 ${name}, record ${count}`);
    // Lets fetch see that the connection is free, so that it does not open another.
    await new Promise((resolve) => setImmediate(resolve));
  }
}

for (let name = 0; name < Number(atOnce); name++) client(name);
