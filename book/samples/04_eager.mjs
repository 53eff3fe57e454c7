async function hello() {
    console.log("Hello");
}

const call = hello();
console.log("called");
await call;
