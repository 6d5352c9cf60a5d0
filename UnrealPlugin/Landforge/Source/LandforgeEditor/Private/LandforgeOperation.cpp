// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeOperation.h"

#include "Engine/World.h"
#include "HAL/PlatformProcess.h"
#include "LandforgeAssets.h"
#include "LandforgeEditorAccess.h"
#include "LandforgeEngineVersions.h"
#include "LandforgeLandscapeWriter.h"
#include "LandforgeLevel.h"
#include "LandforgeModule.h"
#include "LandforgeRecipe.h"
#include "LandforgeSketch.h"
#include "Misc/ScopedSlowTask.h"
#include "UObject/Package.h"

#define LOCTEXT_NAMESPACE "LandforgeOperation"

FLandforgeOperation::FLandforgeOperation(ALandscape* InLandscape, const FLandforgeConsent& InConsent, bool bInMayAsk)
	: Target(InLandscape), bHasTarget(InLandscape != nullptr), EditedWorld(Landforge::GetEditedWorld()), Consent(InConsent), bMayAsk(bInMayAsk),
	  Pending(NewObject<ULandforgeBakeRecord>())
{
}

FLandforgeRecipeSettings FLandforgeOperation::GetLevelSettings(const ULandforgeRecipe& Recipe, const ALandscape* Landscape, const FVector& Origin)
{
	FLandforgeRecipeSettings Settings = Recipe.Settings;
	const ULandforgeBakeRecord* Record = ULandforgeBakeRecord::Of(Landscape);
	ALandforgeSketch::AddAll(Landforge::GetEditedWorld(), &Recipe, Record ? Record->GetMapToLevel() : FTransform(Origin), Settings.Sketch);
	if (Record)
	{
		// An extent that differs only by rounding is left alone, so that the same recipe keeps its hash.
		const double CellCm = Landscape->GetActorScale3D().X;
		const double CmPerKm = 1000.0 * Landforge::CmPerM;
		Settings.Size = Record->Size;
		if (!IsSameMeasure(CellCm, Settings.ExtentKm * CmPerKm / (Record->Size.X - 1)))
		{
			Settings.ExtentKm = CellCm * (Record->Size.X - 1) / CmPerKm;
		}
	}
	return Settings;
}

void FLandforgeOperation::StartBake(ULandforgeRecipe* Recipe, const FLandforgeLandscapeOptions& Options)
{
	using namespace Landforge;

	if (!Recipe)
	{
		Fail(TEXT("No recipe was given."));
		return;
	}
	if (!bHasTarget)
	{
		Target = FindLandscape(EditedWorld.Get(), Recipe);
		bHasTarget = Target.IsValid();
	}
	Pending->Recipe = Recipe;
	Pending->Options = Options;
	if (!PrepareToPlace() || !LoadEveryActor(*EditedWorld.Get(), ALandforgeSketch::StaticClass(), Message))
	{
		return;
	}
	const FLandforgeRecipeSettings Settings = GetLevelSettings(*Recipe, Target.Get(), Options.Origin);
	if (!PermitsSize(Settings.Size) || !ULandforgeRecipe::MakeBakeRequest(Settings, Request, Message))
	{
		return;
	}
	if (bHasTarget)
	{
		double LowM = 0.0;
		double HighM = 0.0;
		if (!GetHeightRange(ULandforgeBakeRecord::Of(Target.Get())->AboveSeaCm, Target->GetActorScale3D().Z, LowM, HighM, Message))
		{
			return;
		}
		Request.Overrides.Add(TEXT("unreal.low_m"), FString::Printf(TEXT("%.17g"), LowM));
		Request.Overrides.Add(TEXT("unreal.high_m"), FString::Printf(TEXT("%.17g"), HighM));
		bPinnedToLandscape = true;

		// A size such as 1000 stands for the nearest legal one, so only a clear difference is worth a word.
		if (Settings.ExtentKm != Recipe->Settings.ExtentKm || FMath::Abs(Settings.Size.X - Recipe->Settings.Size.X) > Target->ComponentSizeQuads / 2)
		{
			Warnings.Add(
				FString::Printf(TEXT("The landscape kept its %d by %d vertices and its %.3f km. For the recipe's size and extent, delete it and bake again."),
					Settings.Size.X, Settings.Size.Y, Settings.ExtentKm));
		}
	}
	Bake = FLandforgeBake::Start(Request);
}

void FLandforgeOperation::StartImport(const FString& Folder, const FLandforgeLandscapeOptions& Options)
{
	Pending->Options = Options;
	if (PrepareToPlace())
	{
		const FLandforgeWorldPtr Data = FLandforgeWorldData::FromFile(Folder, Message);
		bSucceeded = Data.IsValid() && Place(*Data);
	}
}

void FLandforgeOperation::StartErosion(double Strength, double SeaLevelCm)
{
	using namespace Landforge;

	FIntRect Extent;
	if (!(bHasTarget || Fail(TEXT("No landscape was given."))) || !Prepare())
	{
		return;
	}
	const FVector Scale = Target->GetActorScale3D();
	if (!GetWholeExtent(*Target.Get(), Extent) || !IsSameMeasure(Scale.X, Scale.Y))
	{
		Fail(TEXT("Only a whole rectangle of components, with the same X and Y scale, can be eroded."));
		return;
	}
	FLandforgeRecipeSettings Settings;
	Settings.Size = FIntPoint(Extent.Width() + 1, Extent.Height() + 1);
	Settings.Atlas.bEnabled = false;
	Settings.Heightmap.CellM = Scale.X / CmPerM;
	Settings.Heightmap.bRepair = false;
	Settings.Heightmap.Erode = Strength;
	if (!PermitsSize(Settings.Size) ||
		!GetHeightRange(Target->GetActorLocation().Z - SeaLevelCm, Scale.Z, Settings.Heightmap.LowM, Settings.Heightmap.HighM, Message))
	{
		return;
	}
	Settings.Unreal.LowM = Settings.Heightmap.LowM;
	Settings.Unreal.HighM = Settings.Heightmap.HighM;
	if (ULandforgeRecipe::MakeBakeRequest(Settings, Request, Message))
	{
		Uneroded = ReadHeightsWithout(*Target.Get(), Extent, FName(ErosionLayerName));
		Request.Images.Add(TEXT("heightmap.file"), MakeHeightImage(Uneroded, Settings.Size.X));
		Bake = FLandforgeBake::Start(Request);
	}
}

bool FLandforgeOperation::Poll()
{
	if (!Bake.IsValid())
	{
		return true;
	}
	const ELandforgeBakeState State = Bake->Poll();
	if (State == ELandforgeBakeState::Running)
	{
		return false;
	}
	const TSharedPtr<FLandforgeBake> Ended = Bake;
	Bake.Reset();
	if (State == ELandforgeBakeState::Done)
	{
		bSucceeded = Uneroded.IsEmpty() ? PrepareToPlace() && Place(*Ended->GetResult()) : Prepare() && WriteErosion(*Ended->GetResult());
	}
	else if (State == ELandforgeBakeState::Cancelled)
	{
		Fail(TEXT("The bake was cancelled, and nothing was changed."));
	}
	else if (!bPinnedToLandscape || !Ended->GetError().Contains(TEXT("unreal.low_m")))
	{
		Fail(Ended->GetError());
	}
	else if (PermitsNewRange(FString::Printf(TEXT("The land no longer fits the landscape's height range (%s)."), *Ended->GetError())))
	{
		bPinnedToLandscape = false;
		Request.Overrides.Empty();
		Bake = FLandforgeBake::Start(Request);
	}
	return !Bake.IsValid();
}

void FLandforgeOperation::Wait()
{
	FScopedSlowTask Progress(1.0f, LOCTEXT("Baking", "Landforge is baking"));
	Progress.MakeDialog(true);
	float Shown = 0.0f;
	while (!Poll())
	{
		const float Step = FMath::Max(Bake->GetFraction() - Shown, 0.0f);
		Progress.EnterProgressFrame(Step);
		Shown += Step;
		if (Progress.ShouldCancel())
		{
			Cancel();
		}
		FPlatformProcess::Sleep(0.02f);
	}
}

void FLandforgeOperation::Cancel()
{
	if (Bake.IsValid())
	{
		Bake->Cancel();
	}
}

FLandforgeEditorResult FLandforgeOperation::GetResult() const
{
	FLandforgeEditorResult Result;
	Result.bSucceeded = bSucceeded;
	Result.Message = Message;
	if (bSucceeded)
	{
		Result.Warnings = Warnings;
		Result.Landscape = Target.Get();
	}
	return Result;
}

bool FLandforgeOperation::Fail(const FString& Reason)
{
	Message = Reason;
	return false;
}

bool FLandforgeOperation::Prepare()
{
	using namespace Landforge;

	UWorld* World = GetEditedWorld();
	if (!IsLibraryUsable(Message))
	{
		return false;
	}
	if (World && (World != EditedWorld.Get() || (bHasTarget && !Target.IsValid())))
	{
		return Fail(TEXT("The level was closed or the landscape deleted during the bake, so nothing was changed."));
	}
	if (!CheckLevelIsWritable(World, Target.Get(), Message))
	{
		return false;
	}
	if (bHasTarget && (!HasEditLayers(*Target.Get()) || !Target->GetLandscapeInfo()))
	{
		return Fail(TEXT("The landscape has no edit layers. Tick Enable Edit Layers in its details."));
	}
	// A part that is not loaded would read as zero, and would keep its old heights.
	return !bHasTarget || LoadEveryActor(*World, ALandscapeProxy::StaticClass(), Message);
}

bool FLandforgeOperation::PrepareToPlace()
{
	using namespace Landforge;

	if (!Prepare() || !CheckAssetFolder(Pending->Options.AssetFolder, Message))
	{
		return false;
	}
	if (!bHasTarget)
	{
		return true;
	}
	const ULandforgeBakeRecord* Record = ULandforgeBakeRecord::Of(Target.Get());
	if (!Record)
	{
		return Fail(TEXT("Landforge did not make that landscape, so it will not bake over it. Erode it, or bake a new one."));
	}
	if (!HasEditLayer(*Target.Get(), Record->EditLayer))
	{
		return Fail(
			TEXT("The landscape's Landforge edit layer was deleted or collapsed, so there is nowhere to bake. Delete the landscape to bake a new one."));
	}
	return LoadEveryActor(*EditedWorld.Get(), ALandforgeFeature::StaticClass(), Message);
}

bool FLandforgeOperation::IsSameMeasure(double A, double B)
{
	return FMath::Abs(A - B) <= 1e-6 * FMath::Max(FMath::Abs(A), 100.0);
}

#undef LOCTEXT_NAMESPACE
