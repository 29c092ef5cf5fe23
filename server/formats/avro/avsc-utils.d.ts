declare module "avsc/lib/utils.js" {
  const utils: { Tap: new (bytes: Buffer) => { readonly buf: Buffer } };
  export default utils;
}
