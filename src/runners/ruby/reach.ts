import { isNativeSource } from "../../trees/native.ts";
import type { FollowableFiles } from "../workers/workers.ts";

const RUBY = /\.(rb|rake|ru)$/;
const RUBY_PROGRAM = /^#!.*\bruby\b/;
/** Their engines compile them to Ruby with the same line numbers. */
const TEMPLATE = /\.(erb|haml|slim|j?builder)$/;

/** The files whose lines worker/duel/reach.rb can follow. */
export const rubyFiles: FollowableFiles = {
  canFollow: ({ file, text }) =>
    (RUBY.test(file) || TEMPLATE.test(file) || RUBY_PROGRAM.test(text)) && !isNativeSource(file),
  detailsOf: ({ file }) => ({ template: TEMPLATE.test(file) }),
};
