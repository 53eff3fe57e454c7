async function slow() {
  await new Promise((wake) => setTimeout(wake, 100));
  console.log("slow has arrived");
}

async function missing() {
  throw new Error("404");
}

Promise.all([slow(), missing()]).catch((error) => console.log("threw:", error.message));
