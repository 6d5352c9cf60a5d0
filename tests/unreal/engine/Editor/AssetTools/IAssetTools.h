#pragma once

#include "AssetTypeActions_Base.h"

// Seen in: Houdini, public callers
class IAssetTools
{
public:
	uint32 RegisterAdvancedAssetCategory(FName, FText) { return 1u << 16; }
	void RegisterAssetTypeActions(const TSharedRef<IAssetTypeActions>& Actions) { StandInActions = Actions; }
	void UnregisterAssetTypeActions(const TSharedRef<IAssetTypeActions>&) { StandInActions.Reset(); }
	static inline TSharedPtr<IAssetTypeActions> StandInActions;
};
