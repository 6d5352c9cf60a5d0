// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "Factories/Factory.h"
#include "LandforgeRecipeFactory.generated.h"

/** Lets the content browser and asset pickers create a recipe. */
UCLASS(BlueprintType)
class ULandforgeRecipeFactory : public UFactory
{
	GENERATED_BODY()

public:
	ULandforgeRecipeFactory();

	virtual FText GetDisplayName() const override;
	virtual UObject* FactoryCreateNew(
		UClass* InClass, UObject* InParent, FName InName, EObjectFlags InFlags, UObject* Context, FFeedbackContext* Warn) override;
};
