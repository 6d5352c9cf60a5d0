#pragma once

#include "PCGElement.h"
#include "PCGPin.h"
#include "UObject/Object.h"

// Seen in: LandscapeCombinator, public callers
enum class EPCGSettingsType : uint8
{
	Spatial,
	Filter,
	Sampler
};

// Seen in: LandscapeCombinator, public callers
class UPCGSettings : public UObject
{
	STAND_IN_CLASS(UPCGSettings, UObject)
#if WITH_EDITOR
	virtual FName GetDefaultNodeName() const { return {}; }
	virtual FText GetDefaultNodeTitle() const { return {}; }
	virtual EPCGSettingsType GetType() const { return {}; }
#endif
	void StandInExecute(FPCGContext& Context) const { check(CreateElement()->StandInExecute(&Context)); }

protected:
	virtual TArray<FPCGPinProperties> InputPinProperties() const { return {}; }
	virtual TArray<FPCGPinProperties> OutputPinProperties() const { return {}; }
	virtual FPCGElementPtr CreateElement() const { return {}; }
	TArray<FPCGPinProperties> DefaultPointInputPinProperties() const { return {}; }
	TArray<FPCGPinProperties> DefaultPointOutputPinProperties() const { return {}; }
};
