// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeRecipeFactory.h"

#include "LandforgeRecipe.h"

ULandforgeRecipeFactory::ULandforgeRecipeFactory()
{
	SupportedClass = ULandforgeRecipe::StaticClass();
	bCreateNew = true;
}

FText ULandforgeRecipeFactory::GetDisplayName() const
{
	return NSLOCTEXT("LandforgeRecipeFactory", "Name", "Landforge Recipe");
}

UObject* ULandforgeRecipeFactory::FactoryCreateNew(
	UClass* InClass, UObject* InParent, FName InName, EObjectFlags InFlags, UObject* Context, FFeedbackContext* Warn)
{
	// The preset fills the lists, which a new object has empty.
	ULandforgeRecipe* Recipe = NewObject<ULandforgeRecipe>(InParent, InClass, InName, InFlags | RF_Transactional);
	Recipe->ApplyPreset(ULandforgeRecipe::GetPresetNames()[0]);
	return Recipe;
}
