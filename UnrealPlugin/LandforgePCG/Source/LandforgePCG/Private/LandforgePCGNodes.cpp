// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgePCGNodes.h"

#include "Components/SplineComponent.h"
#include "Data/PCGPointData.h"
#include "Data/PCGSpatialData.h"
#include "Data/PCGSplineData.h"
#include "LandforgeFeatureShape.h"
#include "LandforgeWorld.h"
#include "LandforgeWorldAsset.h"
#include "PCGContext.h"
#include "PCGElement.h"
#include "PCGModule.h"

namespace LandforgePCG
{
static void ReportFault(FPCGContext& Context, const FString& Reason)
{
	FPCGContext* Reporter = &Context;
	PCGE_LOG_C(Error, GraphAndLog, Reporter, FText::FromString(Reason));
}

static FPCGTaggedData& AddOutput(FPCGContext& Context, const UPCGData* Data)
{
	FPCGTaggedData& Output = Context.OutputData.TaggedData.AddDefaulted_GetRef();
	Output.Data = Data;
	Output.Pin = PCGPinConstants::DefaultOutputLabel;
	return Output;
}

class FWorldElement : public IPCGElement
{
public:
	/** It makes objects. */
	virtual bool CanExecuteOnlyOnMainThread(FPCGContext* Context) const override { return true; }

	/** A bake changes the asset, and not the settings that the cache goes by. */
	virtual bool IsCacheable(const UPCGSettings* InSettings) const override { return false; }

protected:
	virtual bool ExecuteInternal(FPCGContext* Context) const override
	{
		const ULandforgePCGSettings* Settings = Context->GetInputSettings<ULandforgePCGSettings>();
		FString Error;
		if (const ULandforgeWorld* Baked = Settings->LoadBakedWorld(Error))
		{
			Settings->Emit(*Context, *Baked);
		}
		else
		{
			ReportFault(*Context, Error);
		}
		return true;
	}
};
}

FPCGElementPtr ULandforgePCGSettings::CreateElement() const
{
	return MakeShared<LandforgePCG::FWorldElement>();
}

const ULandforgeWorld* ULandforgePCGSettings::LoadBakedWorld(FString& OutError) const
{
	if (!WorldAsset)
	{
		OutError = TEXT("the node has no World Asset");
		return nullptr;
	}
	if (!LoadedWorld || LoadedWorld->GetHash() != WorldAsset->Hash)
	{
		LoadedWorld = WorldAsset->LoadWorld(OutError);
	}
	if (LoadedWorld)
	{
		LoadedWorld->Origin = Origin;
	}
	return LoadedWorld;
}

TArray<FPCGPinProperties> ULandforgePCGScatterSettings::InputPinProperties() const
{
	TArray<FPCGPinProperties> Pins;
	Pins.Emplace(PCGPinConstants::DefaultInputLabel, EPCGDataType::Spatial);
	return Pins;
}

void ULandforgePCGScatterSettings::Emit(FPCGContext& Context, const ULandforgeWorld& Baked) const
{
	for (const FPCGTaggedData& Input : Context.InputData.GetInputsByPin(PCGPinConstants::DefaultInputLabel))
	{
		const UPCGSpatialData* Area = Cast<UPCGSpatialData>(Input.Data);
		const FBox Bounds = Area ? Area->GetBounds() : FBox(ForceInit);
		TArray<FLandforgeScatterPoint> Found;
		FString Error = TEXT("an input has no bounds");
		if (!Bounds.IsValid || !Baked.TryGetScatterPoints(Rule, Bounds.Min, Bounds.Max, Found, Error))
		{
			LandforgePCG::ReportFault(Context, Error);
			continue;
		}
		UPCGPointData* Data = NewObject<UPCGPointData>();
		TArray<FPCGPoint>& Points = Data->GetMutablePoints();
		for (const FLandforgeScatterPoint& Each : Found)
		{
			FPCGPoint& Point = Points.AddDefaulted_GetRef();
			Point.Transform = FTransform(FRotator(0.0, Each.Yaw, 0.0), Each.Location);
			Point.Seed = static_cast<int32>(Each.Id ^ (Each.Id >> 32));
		}
		LandforgePCG::AddOutput(Context, Data).Tags = Input.Tags;
	}
}

void ULandforgePCGWeightSettings::Emit(FPCGContext& Context, const ULandforgeWorld& Baked) const
{
	if (!Baked.GetLayerNames().Contains(Layer) && !Baked.GetMaskNames().Contains(Layer))
	{
		LandforgePCG::ReportFault(Context, FString::Printf(TEXT("the world has no layer or mask called %s"), *Layer.ToString()));
		return;
	}
	for (const FPCGTaggedData& Input : Context.InputData.GetInputsByPin(PCGPinConstants::DefaultInputLabel))
	{
		const UPCGSpatialData* Spatial = Cast<UPCGSpatialData>(Input.Data);
		const UPCGPointData* Given = Spatial ? Spatial->ToPointData(&Context) : nullptr;
		if (!Given)
		{
			LandforgePCG::ReportFault(Context, TEXT("an input holds no points"));
			continue;
		}
		UPCGPointData* Data = NewObject<UPCGPointData>();
		Data->InitializeFromData(Given);
		TArray<FPCGPoint>& Points = Data->GetMutablePoints();
		Points = Given->GetPoints();
		TArray<FVector> Locations;
		for (const FPCGPoint& Point : Points)
		{
			Locations.Add(Point.Transform.GetLocation());
		}
		const TArray<float> Weights = Baked.GetWeightsAt(Layer, Locations);
		for (int32 Index = 0; Index < Points.Num(); ++Index)
		{
			Points[Index].Density *= Weights[Index];
		}
		LandforgePCG::AddOutput(Context, Data).Tags = Input.Tags;
	}
}

TArray<FPCGPinProperties> ULandforgePCGFeaturesSettings::OutputPinProperties() const
{
	TArray<FPCGPinProperties> Pins;
	Pins.Emplace(PCGPinConstants::DefaultOutputLabel, EPCGDataType::Spline);
	return Pins;
}

void ULandforgePCGFeaturesSettings::Emit(FPCGContext& Context, const ULandforgeWorld& Baked) const
{
	TArray<FLandforgeFeatureShape> Shapes;
	Landforge::ListWater(*Baked.GetData(), Shapes);
	Landforge::ListPlaces(*Baked.GetData(), Shapes);
	for (const FLandforgeFeatureShape& Shape : Shapes)
	{
		if (Shape.Info.Kind != Kind)
		{
			continue;
		}
		TArray<FSplinePoint> Points;
		for (int32 Index = 0; Index < Shape.Points.Num(); ++Index)
		{
			FSplinePoint Point(static_cast<float>(Index), Shape.Points[Index] - Shape.Location);
			Point.Type = ESplinePointType::Linear;
			Point.Scale = Shape.GetScaleAt(Index);
			Points.Add(Point);
		}
		UPCGSplineData* Data = NewObject<UPCGSplineData>();
		Data->Initialize(Points, Shape.IsLoop(), FTransform(Baked.Origin + Shape.Location));
		FPCGTaggedData& Output = LandforgePCG::AddOutput(Context, Data);
		for (const FName& Tag : Shape.Tags)
		{
			Output.Tags.Add(Tag.ToString());
		}
	}
}
