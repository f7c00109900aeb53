import { test } from "vitest";
import { expectApiToPass } from "./minitest.ts";

test("the Ruby API passes its tests on the default Ruby, without a warning", () => expectApiToPass());
