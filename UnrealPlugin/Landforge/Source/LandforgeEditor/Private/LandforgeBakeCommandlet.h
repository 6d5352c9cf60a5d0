// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "Commandlets/Commandlet.h"
#include "LandforgeBakeCommandlet.generated.h"

/** Bakes into a level and saves it, on a build machine. Run it with -run=LandforgeBake; with no more it prints its usage. */
UCLASS()
class ULandforgeBakeCommandlet : public UCommandlet
{
	GENERATED_BODY()

public:
	ULandforgeBakeCommandlet();

	/** 0 for success, 2 for a fault in the arguments, 1 for anything else. */
	virtual int32 Main(const FString& Params) override;
};
