// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeBake.h"

#include "LandforgeCalls.h"

/** Those that hold a handle. Only the game thread touches it. */
static TArray<FLandforgeBake*> GLandforgeRunningBakes;

bool Landforge::MakeRecipe(const FLandforgeBakeRequest& Request, FRecipeHandle& OutRecipe, FString& OutError)
{
	const FUtf8 Toml(Request.RecipeToml);
	bool bMade = Succeeded(lf_recipe_parse(Toml.GetBytes(), Toml.Length(), OutRecipe.Out()), OutError);
	LfRecipe* Recipe = OutRecipe.Get();
	bMade = bMade && (Request.AllowedFolder.IsEmpty() || Succeeded(lf_recipe_allow_folder(Recipe, FUtf8(Request.AllowedFolder).Get()), OutError));
	for (const TPair<FString, FString>& Override : Request.Overrides)
	{
		bMade = bMade && Succeeded(lf_recipe_set(Recipe, FUtf8(Override.Key).Get(), FUtf8(Override.Value).Get()), OutError);
	}
	for (const TPair<FString, TArray<uint8>>& Input : Request.Inputs)
	{
		bMade = bMade && Succeeded(lf_recipe_add_file(Recipe, FUtf8(Input.Key).Get(), Input.Value.GetData(), static_cast<size_t>(Input.Value.Num())), OutError);
	}
	for (const TPair<FString, FLandforgeBakeImage>& Each : Request.Images)
	{
		const FLandforgeBakeImage& Image = Each.Value;
		const size_t Size = static_cast<size_t>(Image.Pixels.Num());
		bMade = bMade &&
			Succeeded(
				lf_recipe_set_image(Recipe, FUtf8(Each.Key).Get(), Image.Format, static_cast<uint32_t>(Image.Width), Image.Pixels.GetData(), Size), OutError);
	}
	return bMade;
}

TSharedRef<FLandforgeBake> FLandforgeBake::Start(const FLandforgeBakeRequest& Request)
{
	check(IsInGameThread());
	const TSharedRef<FLandforgeBake> Bake = MakeShareable(new FLandforgeBake());
	if (Bake->Launch(Request))
	{
		Bake->State = ELandforgeBakeState::Running;
		GLandforgeRunningBakes.Add(&Bake.Get());
	}
	return Bake;
}

bool FLandforgeBake::Launch(const FLandforgeBakeRequest& Request)
{
	const LfContext* Context = Landforge::GetContext(Error);
	Landforge::FRecipeHandle Recipe;
	if (!Context || !Landforge::MakeRecipe(Request, Recipe, Error))
	{
		return false;
	}
	if (Request.Ground.IsValid())
	{
		return Landforge::Succeeded(lf_bake_start_repaint(Context, Request.Ground->GetHandle(), Recipe.Get(), &Handle), Error);
	}
	RecipeToml = Landforge::ToToml(Recipe.Get());
	return Landforge::Succeeded(lf_bake_start(Context, Recipe.Get(), &Handle), Error);
}

FLandforgeBake::~FLandforgeBake()
{
	Cancel();
	Wait();
}

ELandforgeBakeState FLandforgeBake::Poll()
{
	LfProgress Progress = Landforge::Sized<LfProgress>();
	if (!Handle || !Landforge::SucceededOrLog(lf_bake_progress(Handle, &Progress)))
	{
		return State;
	}
	Fraction = Progress.fraction;
	Stage = Landforge::ToFString(Progress.stage);
	return Progress.finished ? Wait() : State;
}

ELandforgeBakeState FLandforgeBake::Wait()
{
	if (!Handle)
	{
		return State;
	}
	LfWorld* World = nullptr;
	const LfStatus Status = lf_bake_wait(Handle, &World);
	if (bCancelled)
	{
		lf_world_destroy(World);
		State = ELandforgeBakeState::Cancelled;
		Error = TEXT("the bake was cancelled");
	}
	else if (Landforge::Succeeded(Status, Error))
	{
		State = ELandforgeBakeState::Done;
		Fraction = 1.0f;
		Result = FLandforgeWorldData::Adopt(World, RecipeToml);
	}
	else
	{
		State = ELandforgeBakeState::Failed;
	}
	Stage.Reset();
	lf_bake_destroy(Handle);
	Handle = nullptr;
	GLandforgeRunningBakes.Remove(this);
	return State;
}

void FLandforgeBake::Cancel()
{
	if (Handle)
	{
		bCancelled = true;
		lf_bake_cancel(Handle);
	}
}

void FLandforgeBake::StopAll()
{
	// All are cancelled first, or one that waits for its turn would start while another is being joined.
	for (FLandforgeBake* Bake : GLandforgeRunningBakes)
	{
		Bake->Cancel();
	}
	while (!GLandforgeRunningBakes.IsEmpty())
	{
		GLandforgeRunningBakes.Last()->Wait();
	}
	GLandforgeRunningBakes.Empty();
}
