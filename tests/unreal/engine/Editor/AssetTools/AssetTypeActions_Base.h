#pragma once

#include "UObject/Object.h"

class IToolkitHost;

// Seen in: Houdini, public callers
class IAssetTypeActions
{
public:
	virtual ~IAssetTypeActions() = default;
	virtual FText GetName() const = 0;
	virtual FColor GetTypeColor() const = 0;
	virtual UClass* GetSupportedClass() const = 0;
	virtual uint32 GetCategories() = 0;
	virtual void OpenAssetEditor(const TArray<UObject*>&, TSharedPtr<IToolkitHost>) {}
};
class FAssetTypeActions_Base : public IAssetTypeActions
{
};
