#pragma once

#include "IAssetTools.h"
#include "Modules/ModuleInterface.h"

// Seen in: Houdini
struct FAssetToolsModule : IModuleInterface
{
	IAssetTools& Get() { return Tools; }

private:
	IAssetTools Tools;
};
