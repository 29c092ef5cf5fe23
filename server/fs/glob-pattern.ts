export * from "../../shared/glob-pattern.ts";
