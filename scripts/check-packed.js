// An installed package trusts the build that it came with, so `npm pack` must fail if that build is out of date.
// This runs after packing, because a `prepack` script breaks `npm install -g git+…`.
import { ALL_BUILD_TARGETS, findStaleBuildTargets } from "../bin/build.js";
import { BUILD_TARGETS } from "../bin/package.js";
import { readBuildStamp } from "../bin/stamps.js";

if (findStaleBuildTargets(ALL_BUILD_TARGETS).some((target) => readBuildStamp(BUILD_TARGETS[target].output) !== null)) {
  console.error("This tarball holds a build of older sources. Run `npm run compile`, and pack again.");
  process.exit(1);
}
