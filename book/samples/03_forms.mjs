import { setTimeout as sleep } from "node:timers/promises";

async function download(name) {
    console.log(`  start ${name}`);
    await sleep(10);
    console.log(`  end ${name}`);
}

async function main() {
    console.log("one by one:");
    for (const name of ["a", "b"]) await download(name);

    console.log("all at once:");
    await Promise.all(["a", "b"].map(download));
}

main();
