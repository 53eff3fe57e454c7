import { open, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const path = `records-${process.pid}.txt`;
const opened = open(path, "a");

const server = createServer(async (request, response) => {
  const body = await text(request); // steps 1 to 3
  const file = await opened;
  try {
    await file.appendFile(`${body}\n`); // steps 4 to 6
    await file.datasync(); // and again
    response.end("success"); // step 7
  } catch {
    response.writeHead(500).end("fail");
  }
});

server.listen(0, "127.0.0.1", async () => {
  const url = `http://127.0.0.1:${server.address().port}/info`;
  console.log(await (await fetch(url, { method: "POST", body: "hello" })).text());
  server.close().closeAllConnections();
  await (await opened).close();
  await rm(path);
});
