const say = async (line) => console.log(line);

async function main() {
  const x = say("A");
  const y = say("B");
  const z = say("C");
  console.log("main");
  await Promise.all([z, x]);
  await y;
}

main();
