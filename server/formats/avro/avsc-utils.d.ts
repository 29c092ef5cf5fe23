declare module "avsc/lib/utils.js" {
  const utils: { Tap: new (bytes: Buffer) => object };
  export default utils;
}
