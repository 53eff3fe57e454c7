async function hello() {
    console.log("Hello");
}

hello();
console.log("called");
