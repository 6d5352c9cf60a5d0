// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "CoreMinimal.h"
#include "Modules/ModuleManager.h"

IMPLEMENT_MODULE(FDefaultModuleImpl, LandforgePCG)
