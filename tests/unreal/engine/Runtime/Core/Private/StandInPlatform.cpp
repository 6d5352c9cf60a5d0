#include "Async/Async.h"
#include "Containers/Ticker.h"
#include "HAL/FileManager.h"
#include "HAL/PlatformTime.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"
#include "StandInCore.h"

#include <glob.h>
#include <mutex>
#include <sys/stat.h>
#include <thread>
#include <unistd.h>

namespace
{
const std::thread::id GameThread = std::this_thread::get_id();
std::mutex Guard;
TArray<TUniqueFunction<void()>> GameThreadTasks;
TArray<std::thread> Workers;

template <class T>
T Take(T& Shared)
{
	const std::lock_guard Lock(Guard);
	return std::move(Shared);
}
}

TArray<StandIn::FLogLine> StandIn::Log;

void StandIn::AddLogLine(ELogVerbosity::Type Verbosity, const FString& Text)
{
	const std::lock_guard Lock(Guard);
	Log.Add({Verbosity, Text});
}

bool IsInGameThread()
{
	return std::this_thread::get_id() == GameThread;
}
double FPlatformTime::Seconds()
{
	return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}
void FPlatformProcess::Sleep(float Seconds)
{
	usleep(useconds_t(Seconds * 1e6f));
}

void AsyncTask(ENamedThreads::Type Thread, TUniqueFunction<void()> Function)
{
	const std::lock_guard Lock(Guard);
	if (Thread == ENamedThreads::GameThread)
		GameThreadTasks.Add(std::move(Function));
	else
		Workers.Emplace(std::move(Function));
}

void StandIn::RunGameThreadTasks()
{
	for (const auto& Task : Take(GameThreadTasks))
		Task();
}
void StandIn::JoinWorkers()
{
	for (std::thread& Worker : Take(Workers))
		Worker.join();
}

FTSTicker& FTSTicker::GetCoreTicker()
{
	static FTSTicker Ticker;
	return Ticker;
}
FTSTicker::FDelegateHandle FTSTicker::AddTicker(const FTickerDelegate& Delegate, float)
{
	return StandInTickers.Add_GetRef(MakeShared<FTickerDelegate>(Delegate));
}
void FTSTicker::RemoveTicker(FDelegateHandle Handle)
{
	GetCoreTicker().StandInTickers.Remove(Handle.Pin());
}

void FTSTicker::Tick(float DeltaTime)
{
	for (const auto& Ticker : TArray<TSharedPtr<FTickerDelegate>>(StandInTickers))
	{
		if (StandInTickers.Contains(Ticker) && !(Ticker->IsBound() && Ticker->Execute(DeltaTime)))
			StandInTickers.Remove(Ticker);
	}
}

FString FPaths::ProjectDir()
{
	return StandIn::TempDir() + u"/";
}
FString FPaths::GetPath(const FString& Path)
{
	return Path.Left(int32(Path.StandInText.rfind('/')));
}
FString FPaths::GetCleanFilename(const FString& Path)
{
	return Path.Mid(int32(Path.StandInText.rfind('/')) + 1);
}
bool FPaths::FileExists(const FString& Path)
{
	struct stat Status;
	return stat(TCHAR_TO_UTF8(*Path), &Status) == 0 && S_ISREG(Status.st_mode);
}
bool FPaths::DirectoryExists(const FString& Path)
{
	struct stat Status;
	return stat(TCHAR_TO_UTF8(*Path), &Status) == 0 && S_ISDIR(Status.st_mode);
}

FString FPaths::GetBaseFilename(const FString& Path)
{
	const FString Name = GetCleanFilename(Path);
	return Name.Contains(u".") ? Name.Left(int32(Name.StandInText.rfind('.'))) : Name;
}

bool FFileHelper::LoadFileToArray(TArray<uint8>& Result, const TCHAR* Filename)
{
	std::FILE* File = FPaths::FileExists(Filename) ? std::fopen(TCHAR_TO_UTF8(Filename), "rb") : nullptr;
	if (!File)
		return false;
	Result.Reset();
	uint8 Block[65536];
	while (const size_t Count = std::fread(Block, 1, sizeof Block, File))
		Result.Append(Block, int32(Count));
	return std::fclose(File) == 0;
}

bool FFileHelper::SaveArrayToFile(TArrayView<const uint8> Array, const TCHAR* Filename)
{
	const std::string Path = StandIn::Narrow(Filename);
	for (size_t Slash = 0; (Slash = Path.find('/', Slash + 1)) != std::string::npos;)
		mkdir(Path.substr(0, Slash).c_str(), 0777);
	std::FILE* File = std::fopen(Path.c_str(), "wb");
	if (!File)
		return false;
	const size_t Written = std::fwrite(Array.GetData(), 1, size_t(Array.Num()), File);
	return std::fclose(File) == 0 && Written == size_t(Array.Num());
}

bool FFileHelper::LoadFileToString(FString& Result, const TCHAR* Filename)
{
	TArray<uint8> Bytes;
	if (!LoadFileToArray(Bytes, Filename))
		return false;
	Result = StandIn::Widen(reinterpret_cast<const char*>(Bytes.GetData()), Bytes.Num()).c_str();
	return true;
}

bool FFileHelper::SaveStringToFile(const FString& String, const TCHAR* Filename, EEncodingOptions)
{
	const FTCHARToUTF8 Bytes(*String);
	return SaveArrayToFile({reinterpret_cast<const uint8*>(Bytes.Get()), Bytes.Length()}, Filename);
}

FString FPaths::ConvertRelativePathToFull(const FString& Base, const FString& Path)
{
	TArray<FString> Parts, Kept;
	(IsRelative(Path) ? Base / Path : Path).ParseIntoArray(Parts, u"/");
	for (const FString& Part : Parts)
		Part == u".." ? void(Kept.Pop()) : void(Kept.Add(Part));
	return u"/" + FString::Join(Kept, u"/");
}

bool FPaths::MakePathRelativeTo(FString& InPath, const TCHAR* InRelativeTo)
{
	FString Folder = GetPath(InRelativeTo), Ups;
	for (; !InPath.StartsWith(Folder + u"/"); Folder = GetPath(Folder))
		Ups += u"../";
	InPath = Ups + InPath.Mid(Folder.Len() + 1);
	return true;
}

void IFileManager::FindFiles(TArray<FString>& FileNames, const TCHAR* Wildcard, bool, bool)
{
	glob_t Found{};
	glob(TCHAR_TO_UTF8(Wildcard), 0, nullptr, &Found);
	for (size_t Index = 0; Index < Found.gl_pathc; ++Index)
		FileNames.Add(FPaths::GetCleanFilename(Found.gl_pathv[Index]));
	globfree(&Found);
}

bool IFileManager::IsReadOnly(const TCHAR* Filename)
{
	struct stat Status;
	return stat(TCHAR_TO_UTF8(Filename), &Status) == 0 && !(Status.st_mode & S_IWUSR);
}
