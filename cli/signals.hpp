// SIGINT, SIGTERM and SIGHUP end the program at once and by that signal, after its cleanups.
#pragma once

namespace topofront {

/// Call it before any thread starts. A signal that the caller's shell ignores stays ignored.
void watch_signals();

}  // namespace topofront
