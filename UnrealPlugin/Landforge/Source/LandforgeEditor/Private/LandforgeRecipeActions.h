// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "AssetTypeActions_Base.h"
#include "CoreMinimal.h"
#include "LandforgeRecipe.h"
#include "Tab/LandforgeTabState.h"

/** Lists recipes under Landforge in the content browser, and opens them in the tab. */
class FLandforgeRecipeActions : public FAssetTypeActions_Base
{
public:
	FLandforgeRecipeActions(uint32 InCategory, TFunction<void()> InOpenTab) : Category(InCategory), OpenTab(MoveTemp(InOpenTab)) {}

	virtual FText GetName() const override { return NSLOCTEXT("LandforgeRecipeActions", "Name", "Landforge Recipe"); }
	virtual FColor GetTypeColor() const override { return FColor(96, 148, 84); }
	virtual UClass* GetSupportedClass() const override { return ULandforgeRecipe::StaticClass(); }
	virtual uint32 GetCategories() override { return Category; }

	virtual void OpenAssetEditor(const TArray<UObject*>& InObjects, TSharedPtr<IToolkitHost> EditWithinLevelEditor) override
	{
		ULandforgeRecipe* Recipe = InObjects.IsEmpty() ? nullptr : Cast<ULandforgeRecipe>(InObjects[0]);
		if (Recipe)
		{
			// A tab that opens takes up the level's recipe, so it opens first.
			OpenTab();
			ULandforgeTabState::Get().Recipe = Recipe;
		}
	}

private:
	uint32 Category;
	TFunction<void()> OpenTab;
};
