#pragma once

#include "CoreMinimal.h"

namespace StandIn
{
void RunGameThreadTasks();
void JoinWorkers();
/** An empty folder of the running test's own. It is also the project's folder. */
FString TempDir();
/** Shuts the plugin's modules down now, as when the engine exits. */
void ShutDownModules();
/** Registers what puts a header's global state back after each test. */
bool AfterEachTest(void (*Reset)());
}
