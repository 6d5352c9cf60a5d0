#pragma once

#include "Landscape.h"

// Seen in: VibeUE, Houdini
enum class ELandscapeLayerPaintingRestriction : uint8
{
	None
};

namespace StandIn
{
/** What is not loaded is not written, and reads as zero. A locked layer is taken to refuse a write. */
class FLandscapeAccess
{
public:
	explicit FLandscapeAccess(ULandscapeInfo* Info) : Landscape(*Info->StandInLandscape) { ++Landscape.StandInAccessors; }
	~FLandscapeAccess() { --Landscape.StandInAccessors; }
	void Flush() {}

protected:
	template <class T>
	void Copy(int32 X1, int32 Y1, int32 X2, int32 Y2, const T* From, T* To)
	{
		check(X1 == 0 && Y1 == 0 && FIntPoint(X2 + 1, Y2 + 1) == Landscape.StandInSize);
		Landscape.StandInInfo.StandInForLoaded(X2 + 1, [&](int32 Index) { To[Index] = From[Index]; });
	}
	/** Outside a layer's scope this is the merged heightmap, which the next merge overwrites. */
	uint16* Heights() { return (Landscape.StandInEditing ? Landscape.StandInEditing->StandInHeights : Landscape.StandInMerged).GetData(); }
	ALandscape& Landscape;
};

class FWeightAccess : public FLandscapeAccess
{
public:
	FWeightAccess(ULandscapeInfo* Info, ULandscapeLayerInfoObject* InLayer)
		: FLandscapeAccess(Info), Layer(InLayer), bTakesWeight(Layer->StandInBlends() && UE_VERSION_OLDER_THAN(5, 7, 0))
	{
		check(Info->GetLayerInfoByName(Layer->StandInName()) == Layer);
	}
	void SetData(int32 X1, int32 Y1, int32 X2, int32 Y2, const uint8* Data, ELandscapeLayerPaintingRestriction)
	{
		check(Landscape.StandInEditing && !Landscape.StandInEditing->StandInLocked);
		TArray<uint8>& Weights = Landscape.StandInEditing->StandInWeights.FindOrAdd(Layer);
		Weights.SetNumZeroed(Landscape.StandInMerged.Num());
		Copy(X1, Y1, X2, Y2, Data, Weights.GetData());
		for (auto& [Other, Others] : Landscape.StandInEditing->StandInWeights)
			for (int32 Index = 0; bTakesWeight && Other != Layer && Index < Others.Num(); ++Index)
				Others[Index] = uint8(Others[Index] * (255 - Data[Index]) / 255);
	}

private:
	ULandscapeLayerInfoObject* Layer;
	/** Up to 5.6, painting a blended layer takes weight from the others. */
	bool bTakesWeight;
};
}

// Seen in: VibeUE, Houdini
template <bool bInterpolates>
struct FHeightmapAccessor : StandIn::FLandscapeAccess
{
	using FLandscapeAccess::FLandscapeAccess;
	void SetData(int32 X1, int32 Y1, int32 X2, int32 Y2, const uint16* Data)
	{
		check(!Landscape.StandInEditing || !Landscape.StandInEditing->StandInLocked);
		Copy(X1, Y1, X2, Y2, Data, Heights());
	}
};

// Seen in: Houdini
struct FLandscapeEditDataInterface : StandIn::FLandscapeAccess
{
	using FLandscapeAccess::FLandscapeAccess;
	void SetShouldDirtyPackage(bool) {}
	void GetHeightDataFast(int32 X1, int32 Y1, int32 X2, int32 Y2, uint16* Data, int32) { Copy<uint16>(X1, Y1, X2, Y2, Heights(), Data); }
	void GetWeightDataFast(ULandscapeLayerInfoObject* Layer, int32 X1, int32 Y1, int32 X2, int32 Y2, uint8* Data, int32)
	{
		check(Layer && Landscape.StandInEditing);
		if (const TArray<uint8>* Weights = Landscape.StandInEditing->StandInWeights.Find(Layer))
			Copy(X1, Y1, X2, Y2, Weights->GetData(), Data);
	}
};

#if UE_VERSION_OLDER_THAN(5, 7, 0)
// Seen in: Houdini
template <bool bInterpolates, bool bNormalises>
using FAlphamapAccessor = StandIn::FWeightAccess;
#else
// Seen in: VibeUE
template <bool bInterpolates>
using TAlphamapAccessor = StandIn::FWeightAccess;
#endif
