const path = require('node:path');
const esbuild = require('esbuild');
const sass = require('sass');

const root = path.join(__dirname, '..');

/** Bundles the sources once, in memory. Returns the assets by their URL path. */
module.exports = function build() {
  const script = esbuild.buildSync({
    absWorkingDir: root,
    entryPoints: ['site/main.js'],
    bundle: true,
    write: false,
    logLevel: 'silent',
  });
  const styles = sass.compile(path.join(root, 'css/reveal.scss'), { logger: sass.Logger.silent });
  return {
    '/assets/slides.js': script.outputFiles[0].text,
    '/assets/reveal.css': styles.css,
  };
};
