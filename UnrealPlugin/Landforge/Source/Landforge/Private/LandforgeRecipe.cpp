// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeRecipe.h"

#include "Engine/Texture2D.h"
#include "LandforgeCalls.h"
#include "LandforgeRecipeNode.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"
#include "UObject/Package.h"
#include "UObject/UnrealType.h"

#if WITH_EDITOR
#include "Cooker/CookDependency.h"
#if LANDFORGE_COOK_EVENTS
#include "Cooker/CookEvents.h"
#endif
#endif

namespace Landforge
{
/** The inputs point into Settings. */
static FString SettingsToToml(FLandforgeRecipeSettings& Settings, FRecipeInputs& OutInputs)
{
	FRecipeNode Root(OutInputs);
	Exchange(Root, Settings);
	return Root.Text;
}

static FLandforgeRecipeSettings SettingsOf(const LfRecipe* Recipe)
{
	FLandforgeRecipeSettings Settings;
	FRecipeInputs Inputs;
	FRecipeNode Root(Inputs, Recipe);
	Exchange(Root, Settings);
	return Settings;
}

static bool ParseRecipeText(const FString& Toml, FRecipeHandle& Out, FString& OutError)
{
	const FUtf8 Text(Toml);
	return IsLibraryUsable(OutError) && Succeeded(lf_recipe_parse(Text.GetBytes(), Text.Length(), Out.Out()), OutError);
}

static FString FullProjectDir()
{
	return FPaths::ConvertRelativePathToFull(FPaths::ProjectDir());
}

/** Keeps each path pointing at the same file when it comes to count from another folder. */
static void MoveInputPaths(FLandforgeRecipeSettings& Settings, const FString& FromFolder, const FString& ToFolder)
{
	FRecipeInputs Inputs;
	SettingsToToml(Settings, Inputs);
	for (const TPair<FString, FLandforgeRecipeInput*>& Input : Inputs)
	{
		FString& Path = Input.Value->File.FilePath;
		if (!Path.IsEmpty())
		{
			Path = FPaths::ConvertRelativePathToFull(FromFolder, Path.Replace(TEXT("\\"), TEXT("/")));
			FPaths::MakePathRelativeTo(Path, *(ToFolder / TEXT("AnyFile")));
		}
	}
}

#if WITH_EDITOR
/** An incremental cook skips a recipe unless it, or something that it has named, has changed. */
static void NameCookInputs(FLandforgeRecipeSettings& Settings, TFunctionRef<void(UE::Cook::FCookDependency)> Declare)
{
	FRecipeInputs Inputs;
	SettingsToToml(Settings, Inputs);
	FLandforgeBakeRequest Request;
	for (const TPair<FString, FLandforgeRecipeInput*>& Input : Inputs)
	{
		if (const UTexture2D* Texture = Input.Value->GetTexture())
		{
			Declare(UE::Cook::FCookDependency::Package(Texture->GetPackage()->GetFName()));
			continue;
		}
		// PreSave reports a file that cannot be read.
		FString Ignored;
		Input.Value->AddTo(Request, Input.Key, Ignored);
	}
	for (const TPair<FString, TArray<uint8>>& File : Request.Inputs)
	{
		Declare(UE::Cook::FCookDependency::File(FPaths::ConvertRelativePathToFull(FullProjectDir(), File.Key.Replace(TEXT("\\"), TEXT("/")))));
	}
}
#endif
}

TArray<FString> ULandforgeRecipe::GetPresetNames()
{
	TArray<FString> Names;
	size_t Count = 0;
	Landforge::SucceededOrLog(lf_preset_count(&Count));
	for (size_t Index = 0; Index < Count; ++Index)
	{
		LfText Name = {};
		LfText Summary = {};
		Landforge::SucceededOrLog(lf_preset(Index, &Name, &Summary));
		Names.Add(Landforge::ToFString(Name));
	}
	return Names;
}

FLandforgeOutcome ULandforgeRecipe::ApplyPreset(const FString& PresetName)
{
	using namespace Landforge;

	FString Error;
	FRecipeHandle Recipe;
	if (!IsLibraryUsable(Error) || !Succeeded(lf_recipe_create(FUtf8(PresetName).Get(), Recipe.Out()), Error))
	{
		return OutcomeOf(Error);
	}
	Modify();
	const int64 KeptSeed = Settings.Seed;
	Settings = SettingsOf(Recipe.Get());
	Settings.Seed = KeptSeed;
	Preset = PresetName;
	return OutcomeOf();
}

FString ULandforgeRecipe::ToToml() const
{
	FLandforgeRecipeSettings Copy = Settings;
	Landforge::FRecipeInputs Inputs;
	return Landforge::SettingsToToml(Copy, Inputs);
}

FLandforgeOutcome ULandforgeRecipe::FromToml(const FString& Toml)
{
	using namespace Landforge;

	FString Error;
	FRecipeHandle Recipe;
	if (!ParseRecipeText(Toml, Recipe, Error))
	{
		return OutcomeOf(Error);
	}
	Modify();
	Settings = SettingsOf(Recipe.Get());
	Preset.Reset();
	return OutcomeOf();
}

FLandforgeOutcome ULandforgeRecipe::ImportToml(const FString& Path)
{
	using namespace Landforge;

	FString Error;
	// As bytes, so that the library deals with the file's encoding, and so that the file may lie in a pak.
	const FString FullPath = FPaths::ConvertRelativePathToFull(Path);
	TArray<uint8> Bytes;
	if (!FPaths::FileExists(FullPath) || !FFileHelper::LoadFileToArray(Bytes, *FullPath))
	{
		return OutcomeOf(FString::Printf(TEXT("cannot read %s"), *FullPath));
	}
	FRecipeHandle Recipe;
	if (!IsLibraryUsable(Error) || !Succeeded(lf_recipe_parse(Bytes.GetData(), static_cast<size_t>(Bytes.Num()), Recipe.Out()), Error))
	{
		return OutcomeOf(Error);
	}
	Modify();
	Settings = SettingsOf(Recipe.Get());
	MoveInputPaths(Settings, FPaths::GetPath(FullPath), FullProjectDir());
	Preset.Reset();
	return OutcomeOf();
}

FLandforgeOutcome ULandforgeRecipe::ExportToml(const FString& Path) const
{
	using namespace Landforge;

	FString Error;
	const FString FullPath = FPaths::ConvertRelativePathToFull(Path);
	FLandforgeRecipeSettings Copy = Settings;
	MoveInputPaths(Copy, FullProjectDir(), FPaths::GetPath(FullPath));
	FRecipeInputs Inputs;
	FRecipeHandle Recipe;
	if (!ParseRecipeText(SettingsToToml(Copy, Inputs), Recipe, Error))
	{
		return OutcomeOf(Error);
	}
	for (const TPair<FString, FLandforgeRecipeInput*>& Input : Inputs)
	{
		if (Input.Value->GetTexture())
		{
			return OutcomeOf(
				FString::Printf(TEXT("%s is a texture, which a recipe file cannot name: export the texture, and give its file instead"), *Input.Key));
		}
	}
	if (!FFileHelper::SaveStringToFile(Landforge::ToToml(Recipe.Get()), *FullPath, FFileHelper::EEncodingOptions::ForceUTF8WithoutBOM))
	{
		return OutcomeOf(FString::Printf(TEXT("cannot write %s"), *FullPath));
	}
	return OutcomeOf();
}

bool ULandforgeRecipe::MakeBakeRequest(const FLandforgeRecipeSettings& From, FLandforgeBakeRequest& Out, FString& OutError)
{
	using namespace Landforge;

	FLandforgeRecipeSettings Copy = From;
	FRecipeInputs Inputs;
	Out.RecipeToml = SettingsToToml(Copy, Inputs);
	for (const TPair<FString, FLandforgeRecipeInput*>& Input : Inputs)
	{
		if (!Input.Value->AddTo(Out, Input.Key, OutError))
		{
			OutError = Input.Key + TEXT(": ") + OutError;
			return false;
		}
	}
	return true;
}

FString ULandforgeRecipe::Fingerprint(const FLandforgeRecipeSettings& From)
{
	FLandforgeRecipeSettings Copy = From;
	Landforge::FRecipeInputs Inputs;
	FString Text = Landforge::SettingsToToml(Copy, Inputs);
	for (const TPair<FString, FLandforgeRecipeInput*>& Input : Inputs)
	{
		if (const UTexture2D* Texture = Input.Value->GetTexture())
		{
			Text += Input.Key + Texture->GetPathName();
		}
	}
	return Text;
}

FLandforgeBakeRequest ULandforgeRecipe::ToBakeRequest() const
{
	FLandforgeBakeRequest Request;
	for (const FLandforgeCookedInput& Cooked : CookedFiles)
	{
		Request.Inputs.Add(Cooked.Name, Cooked.Bytes);
	}
	FString Error;
	if (!MakeBakeRequest(Settings, Request, Error))
	{
		UE_LOG(LogLandforge, Warning, TEXT("%s: %s"), *GetName(), *Error);
	}
	return Request;
}

TArray<FString> ULandforgeRecipe::GetInputKeys(const FLandforgeWorldData& World)
{
	using namespace Landforge;

	// A world's own recipe names a file for an image too.
	FRecipeHandle Recipe;
	SucceededOrLog(lf_world_recipe(World.GetHandle(), Recipe.Out()));
	FLandforgeRecipeSettings Used = SettingsOf(Recipe.Get());
	FRecipeInputs Inputs;
	SettingsToToml(Used, Inputs);
	TArray<FString> Keys;
	for (const TPair<FString, FLandforgeRecipeInput*>& Input : Inputs)
	{
		if (!Input.Value->File.FilePath.IsEmpty())
		{
			Keys.Add(Input.Key);
		}
	}
	return Keys;
}

#if WITH_EDITOR
void ULandforgeRecipe::PostEditChangeProperty(FPropertyChangedEvent& Event)
{
	if (Event.GetPropertyName() == GET_MEMBER_NAME_CHECKED(ULandforgeRecipe, Preset) && !Preset.IsEmpty())
	{
		const FLandforgeOutcome Outcome = ApplyPreset(FString(Preset));
		if (!Outcome.bSucceeded)
		{
			UE_LOG(LogLandforge, Warning, TEXT("%s"), *Outcome.Error);
		}
	}
	Super::PostEditChangeProperty(Event);
}

void ULandforgeRecipe::PreSave(FObjectPreSaveContext SaveContext)
{
	Super::PreSave(SaveContext);
	Landforge::FRecipeInputs Inputs;
	Landforge::SettingsToToml(Settings, Inputs);
	for (const TPair<FString, FLandforgeRecipeInput*>& Input : Inputs)
	{
		Input.Value->CookedTexture = FLandforgeCookedInput();
	}
	CookedFiles.Empty();
	if (!SaveContext.IsCooking())
	{
		return;
	}
	FLandforgeBakeRequest Request;
	FString Error;
	if (!MakeBakeRequest(Settings, Request, Error))
	{
		UE_LOG(LogLandforge, Error, TEXT("%s will not bake in the game. %s"), *GetPathName(), *Error);
	}
	for (TPair<FString, TArray<uint8>>& File : Request.Inputs)
	{
		FLandforgeCookedInput& Cooked = CookedFiles.AddDefaulted_GetRef();
		Cooked.Name = File.Key;
		Cooked.Bytes = MoveTemp(File.Value);
	}
	for (const TPair<FString, FLandforgeRecipeInput*>& Input : Inputs)
	{
		if (FLandforgeBakeImage* Image = Request.Images.Find(Input.Key))
		{
			FLandforgeCookedInput& Cooked = Input.Value->CookedTexture;
			Cooked.Format = static_cast<int32>(Image->Format);
			Cooked.Width = Image->Width;
			Cooked.Bytes = MoveTemp(Image->Pixels);
		}
	}
#if !LANDFORGE_COOK_EVENTS
	Landforge::NameCookInputs(Settings, [&SaveContext](UE::Cook::FCookDependency Input) { SaveContext.AddCookBuildDependency(MoveTemp(Input)); });
#endif
}

#if LANDFORGE_COOK_EVENTS
void ULandforgeRecipe::OnCookEvent(UE::Cook::ECookEvent CookEvent, UE::Cook::FCookEventContext& CookContext)
{
	Super::OnCookEvent(CookEvent, CookContext);
	if (CookEvent == UE::Cook::ECookEvent::PlatformCookDependencies && CookContext.IsCooking())
	{
		Landforge::NameCookInputs(Settings, [&CookContext](UE::Cook::FCookDependency Input) { CookContext.AddSaveBuildDependency(MoveTemp(Input)); });
	}
}
#endif
#endif
