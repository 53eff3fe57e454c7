const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

async function printHello() {
  console.log("Hello");
  await sleep(100);
}

async function main() {
  const hello = printHello();
  await sleep(100);
  console.log("World");
  await hello;
}

main();
