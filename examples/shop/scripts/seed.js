// Prints the products that a new database starts with.
console.log(JSON.stringify([{ name: "Teapot", cents: 2400 }, { name: "Mug", cents: 900 }]));
