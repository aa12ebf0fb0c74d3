// Loads a module of rp2350js, from the folder that is this process's first argument.
module.exports = (name) => require(`${process.argv[2]}/dist/cjs/${name}.js`);
