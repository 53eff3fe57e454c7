setTimeout(() => console.log("World"), 100);
console.log("Hello");
// The script ends here. The loop runs until the timer has fired, and then stops.
