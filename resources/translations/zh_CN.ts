<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Text</name>
    <message>
        <source>The environment&apos;s folder.</source>
        <translation>环境所在的文件夹。</translation>
    </message>
    <message>
        <source>Choose for the computer in this profile or saved nvidia-smi output.</source>
        <translation>为该配置文件或 nvidia-smi 输出所描述的电脑做选择。</translation>
    </message>
    <message>
        <source>A PyTorch version: 2.5, 2.5.1 or 2.5.1+cu121.</source>
        <translation>PyTorch 版本：2.5、2.5.1 或 2.5.1+cu121。</translation>
    </message>
    <message>
        <source>A Python version, such as 3.11.</source>
        <translation>Python 版本，例如 3.11。</translation>
    </message>
    <message>
        <source>Any of torch,torchvision,torchaudio. The default is the first two.</source>
        <translation>torch,torchvision,torchaudio 中的任意几个，默认为前两个。</translation>
    </message>
    <message>
        <source>Use only this GPU, by its number in detect.</source>
        <translation>只使用这块显卡（编号见 detect）。</translation>
    </message>
    <message>
        <source>Where torch&apos;s wheels are: an address, a folder, a listed name, or pypi. Repeatable.</source>
        <translation>torch 安装包的来源：网址、文件夹、镜像源名称或 pypi。可重复指定。</translation>
    </message>
    <message>
        <source>The index for the other wheels: an address, a listed name, or pypi.</source>
        <translation>其他安装包的源：网址、镜像源名称或 pypi。</translation>
    </message>
    <message>
        <source>The conda channel for Python: an address or a name.</source>
        <translation>用于安装 Python 的 conda 频道：网址或名称。</translation>
    </message>
    <message>
        <source>Use no network at all.</source>
        <translation>完全不使用网络。</translation>
    </message>
    <message>
        <source>The kind of environment: conda or venv.</source>
        <translation>环境的类型：conda 或 venv。</translation>
    </message>
    <message>
        <source>The Python to make a venv from.</source>
        <translation>用来创建 venv 的 Python。</translation>
    </message>
    <message>
        <source>List every build, with the reason where it cannot work.</source>
        <translation>列出所有版本，并说明不可用的原因。</translation>
    </message>
    <message>
        <source>Delete the downloaded files at the end.</source>
        <translation>结束时删除已下载的文件。</translation>
    </message>
    <message>
        <source>Show what would be done, and change nothing.</source>
        <translation>只显示将要执行的操作，不做任何更改。</translation>
    </message>
    <message>
        <source>Print one JSON document; progress goes to stderr.</source>
        <translation>输出一个 JSON 文档，进度写到 stderr。</translation>
    </message>
    <message>
        <source>Do not ask.</source>
        <translation>不再询问。</translation>
    </message>
    <message>
        <source>en or zh.</source>
        <translation>en 或 zh。</translation>
    </message>
    <message>
        <source>Show this help.</source>
        <translation>显示此帮助。</translation>
    </message>
    <message>
        <source>Run &quot;torch-setup COMMAND --help&quot; for the options.</source>
        <translation>运行“torch-setup 命令 --help”查看选项。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; was not expected. A value with spaces needs quotes.</source>
        <translation>多余的参数“%1”。含空格的值需要加引号。</translation>
    </message>
    <message>
        <source>%1 is missing.</source>
        <translation>缺少 %1。</translation>
    </message>
    <message>
        <source>--%1 is empty.</source>
        <translation>--%1 的值为空。</translation>
    </message>
    <message>
        <source>--gpu takes a number, such as 0.</source>
        <translation>--gpu 需要一个数字，例如 0。</translation>
    </message>
    <message>
        <source>(name cut short)</source>
        <translation>（名称被截断）</translation>
    </message>
    <message>
        <source>compute capability</source>
        <translation>计算能力</translation>
    </message>
    <message>
        <source>, </source>
        <translation>，</translation>
    </message>
    <message>
        <source>System: %1, %2 of memory</source>
        <translation>系统：%1，内存 %2</translation>
    </message>
    <message>
        <source>Drive %1: %2 free</source>
        <translation>磁盘 %1：可用 %2</translation>
    </message>
    <message>
        <source>Visual C++ runtime: %1</source>
        <translation>Visual C++ 运行库：%1</translation>
    </message>
    <message>
        <source>No graphics card was found.</source>
        <translation>没有找到显卡。</translation>
    </message>
    <message>
        <source>NVIDIA driver: %1</source>
        <translation>NVIDIA 显卡驱动：%1</translation>
    </message>
    <message>
        <source>The driver&apos;s CUDA version: %1</source>
        <translation>驱动的 CUDA 版本：%1</translation>
    </message>
    <message>
        <source>Note: %1</source>
        <translation>提示：%1</translation>
    </message>
    <message>
        <source>%1 with Python %2</source>
        <translation>%1，Python %2</translation>
    </message>
    <message>
        <source>(untested)</source>
        <translation>（未经测试）</translation>
    </message>
    <message>
        <source>About %1 to download, and %2 of disk space.</source>
        <translation>约需下载 %1，占用磁盘 %2。</translation>
    </message>
    <message>
        <source>Steps:</source>
        <translation>步骤：</translation>
    </message>
    <message>
        <source>The same by hand:</source>
        <translation>等效的手动命令：</translation>
    </message>
    <message>
        <source>Delete the downloaded files (%1)? If you keep them, the next install need not download them again.</source>
        <translation>要删除已下载的文件（%1）吗？保留它们，下次安装就不必再下载。</translation>
    </message>
    <message>
        <source>The downloaded files (%1) are kept in %2</source>
        <translation>已下载的文件（%1）保存在 %2</translation>
    </message>
    <message>
        <source>Start its Python with: %1</source>
        <translation>启动它的 Python：%1</translation>
    </message>
    <message>
        <source>Works.</source>
        <translation>可用。</translation>
    </message>
    <message>
        <source>These work too:</source>
        <translation>以下版本也可用：</translation>
    </message>
    <message>
        <source>Show this computer&apos;s GPU and driver.</source>
        <translation>显示这台电脑的显卡和驱动。</translation>
    </message>
    <message>
        <source>Choose a PyTorch build, and change nothing.</source>
        <translation>选择 PyTorch 版本，不做任何更改。</translation>
    </message>
    <message>
        <source>Make an environment with a PyTorch that works.</source>
        <translation>创建环境并装好可用的 PyTorch。</translation>
    </message>
    <message>
        <source>Check the PyTorch in any environment.</source>
        <translation>检查任意环境中的 PyTorch。</translation>
    </message>
    <message>
        <source>Find what is wrong with an environment&apos;s PyTorch, and fix it.</source>
        <translation>找出环境中 PyTorch 的问题并修复。</translation>
    </message>
    <message>
        <source>Name the cause of an error message in a file; - is standard input.</source>
        <translation>分析文件中报错信息的原因；- 表示标准输入。</translation>
    </message>
    <message>
        <source>No command was given.</source>
        <translation>没有给出命令。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a command.</source>
        <translation>“%1”不是有效的命令。</translation>
    </message>
    <message>
        <source>Checking %1...</source>
        <translation>正在检查 %1…</translation>
    </message>
    <message>
        <source>Would do: %1</source>
        <translation>将会执行：%1</translation>
    </message>
    <message>
        <source>Done: %1</source>
        <translation>已完成：%1</translation>
    </message>
    <message>
        <source>Warning: %1</source>
        <translation>警告：%1</translation>
    </message>
    <message>
        <source>This command asks before it changes anything, and there is no terminal to ask on.</source>
        <translation>该命令在更改前需要确认，但当前没有可交互的终端。</translation>
    </message>
    <message>
        <source>Add --yes.</source>
        <translation>请加上 --yes。</translation>
    </message>
    <message>
        <source>Go ahead?</source>
        <translation>要继续吗？</translation>
    </message>
    <message>
        <source>Downloads: %1</source>
        <translation>下载内容：%1</translation>
    </message>
    <message>
        <source>The log is in %1</source>
        <translation>日志位于 %1</translation>
    </message>
    <message>
        <source>Start by choosing an environment to repair.</source>
        <translation>启动后直接选择要修复的环境。</translation>
    </message>
    <message>
        <source>Intel GPU</source>
        <translation>Intel 显卡</translation>
    </message>
    <message>
        <source>Or:</source>
        <translation>或者：</translation>
    </message>
    <message>
        <source>Change Python to %1.</source>
        <translation>把 Python 换成 %1。</translation>
    </message>
    <message>
        <source>Change the variant to %1.</source>
        <translation>把版本类型换成 %1。</translation>
    </message>
    <message>
        <source>Change the PyTorch version to %1.</source>
        <translation>把 PyTorch 版本换成 %1。</translation>
    </message>
    <message>
        <source> or </source>
        <translation> 或 </translation>
    </message>
    <message>
        <source>Use a download source that has PyTorch&apos;s own builds.</source>
        <translation>使用提供 PyTorch 官方版本的下载源。</translation>
    </message>
    <message>
        <source>Install the newest NVIDIA driver.</source>
        <translation>安装最新的 NVIDIA 显卡驱动。</translation>
    </message>
    <message>
        <source>Choose %1 with Python %2.</source>
        <translation>选择 %1 和 Python %2。</translation>
    </message>
    <message>
        <source>There is no %1 for %2.</source>
        <translation>无法在 %2 上安装 %1。</translation>
    </message>
    <message>
        <source>%1 can run PyTorch, but no working NVIDIA driver was found.</source>
        <translation>%1 可以运行 PyTorch，但没有找到可用的显卡驱动。</translation>
    </message>
    <message>
        <source>%1 cannot be used here. %2</source>
        <translation>这里无法使用 %1。%2</translation>
    </message>
    <message>
        <source>The NVIDIA card could not be identified, so no build can be promised to run on it.</source>
        <translation>无法识别这块 NVIDIA 显卡，因此不能保证任何版本可用。</translation>
    </message>
    <message>
        <source>With the newest NVIDIA driver installed, run Torch Setup on that PC, or save the output of &quot;nvidia-smi -q&quot;, which has the card&apos;s full name.</source>
        <translation>请安装最新的显卡驱动后在那台电脑上运行 Torch Setup，或保存“nvidia-smi -q”的输出，其中有显卡的完整名称。</translation>
    </message>
    <message>
        <source>%1 is sold with different chips, so the oldest (compute capability %2) is assumed. Run Torch Setup on that PC to be sure.</source>
        <translation>%1 有多种芯片，这里按最旧的一种（计算能力 %2）处理。在那台电脑上运行 Torch Setup 即可确定。</translation>
    </message>
    <message>
        <source>%1 (compute capability %2) is too old for every PyTorch build, so it will not be used.</source>
        <translation>%1（计算能力 %2）太旧，所有 PyTorch 版本都不支持，因此不会使用它。</translation>
    </message>
    <message>
        <source>This build needs an Intel Arc GPU.</source>
        <translation>此版本需要 Intel Arc 显卡。</translation>
    </message>
    <message>
        <source>This build needs an NVIDIA card that PyTorch supports.</source>
        <translation>此版本需要 PyTorch 支持的 NVIDIA 显卡。</translation>
    </message>
    <message>
        <source>This build has no code for %1.</source>
        <translation>此版本不包含适用于 %1 的代码。</translation>
    </message>
    <message>
        <source>This build needs NVIDIA&apos;s driver.</source>
        <translation>此版本需要 NVIDIA 显卡驱动。</translation>
    </message>
    <message>
        <source>This build needs driver %1 or newer, and yours is %2.</source>
        <translation>此版本需要 %1 或更新的驱动，而你的是 %2。</translation>
    </message>
    <message>
        <source>This build is for Python %1 to %2, not %3.</source>
        <translation>此版本适用于 Python %1 至 %2，不支持 %3。</translation>
    </message>
    <message>
        <source>PyPI has only the %1 build of this version.</source>
        <translation>PyPI 上只有该版本的 %1 版。</translation>
    </message>
    <message>
        <source>No source that could be reached has this build.</source>
        <translation>能连上的下载源都没有此版本。</translation>
    </message>
    <message>
        <source>Driver %1 is older than CUDA %2. PyTorch runs on it, but code that compiles its own GPU kernels may need driver %3 or newer.</source>
        <translation>驱动 %1 早于 CUDA %2。PyTorch 可以运行，但自行编译 GPU 内核的代码可能需要 %3 或更新的驱动。</translation>
    </message>
    <message>
        <source>CUDA %1 is older than %2. Most things work, but some operations may fail.</source>
        <translation>CUDA %1 早于 %2。多数功能可用，但部分运算可能失败。</translation>
    </message>
    <message>
        <source>This build has no matching %1, so it is left out.</source>
        <translation>此版本没有配套的 %1，因此不安装它。</translation>
    </message>
    <message>
        <source>The Intel GPU build is untested by us, and needs a current Intel driver.</source>
        <translation>Intel 显卡版未经我们测试，并且需要较新的 Intel 驱动。</translation>
    </message>
    <message>
        <source>It fits your choices, and runs on %1 with driver %2.</source>
        <translation>它符合你的选择，可以在 %1（驱动 %2）上运行。</translation>
    </message>
    <message>
        <source>It is the newest build that runs on %1 with driver %2.</source>
        <translation>这是能在 %1（驱动 %2）上运行的最新版本。</translation>
    </message>
    <message>
        <source>an NVIDIA card</source>
        <translation>NVIDIA 显卡</translation>
    </message>
    <message>
        <source>You chose the build for Intel GPUs.</source>
        <translation>你选择了 Intel 显卡版。</translation>
    </message>
    <message>
        <source>You chose the CPU build, so your NVIDIA card will not be used.</source>
        <translation>你选择了 CPU 版，因此不会使用 NVIDIA 显卡。</translation>
    </message>
    <message>
        <source>Updating the NVIDIA driver to %1 or newer would unlock PyTorch %2.</source>
        <translation>把显卡驱动更新到 %1 或更高版本，就能使用 PyTorch %2。</translation>
    </message>
    <message>
        <source>An NVIDIA card could not be identified, so this build may not run on it.</source>
        <translation>有一块 NVIDIA 显卡无法识别，此版本不一定能在它上面运行。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a PyTorch version.</source>
        <translation>“%1”不是 PyTorch 版本号。</translation>
    </message>
    <message>
        <source>Write it as 2.5, 2.5.1 or 2.5.1+cu121.</source>
        <translation>请写成 2.5、2.5.1 或 2.5.1+cu121。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a kind of PyTorch build.</source>
        <translation>“%1”不是 PyTorch 的版本类型。</translation>
    </message>
    <message>
        <source>Both %1 and %2 were asked for.</source>
        <translation>同时指定了 %1 和 %2。</translation>
    </message>
    <message>
        <source>Give one of them.</source>
        <translation>请只指定一个。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a Python version.</source>
        <translation>“%1”不是 Python 版本号。</translation>
    </message>
    <message>
        <source>Write it as 3.12.</source>
        <translation>请写成 3.12 这样的形式。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not one of PyTorch&apos;s packages.</source>
        <translation>“%1”不是 PyTorch 的包。</translation>
    </message>
    <message>
        <source>Choose among torch, torchvision and torchaudio.</source>
        <translation>请从 torch、torchvision 和 torchaudio 中选择。</translation>
    </message>
    <message>
        <source>%1 cannot be read: %2.</source>
        <translation>无法读取 %1：%2。</translation>
    </message>
    <message>
        <source>Check the file&apos;s name and folder.</source>
        <translation>请检查文件名和路径。</translation>
    </message>
    <message>
        <source>%1 is larger than the limit of %2.</source>
        <translation>%1 超过了 %2 的大小上限。</translation>
    </message>
    <message>
        <source>Check that it is the right file.</source>
        <translation>请确认文件是否正确。</translation>
    </message>
    <message>
        <source>The drive that holds %1 is full.</source>
        <translation>%1 所在的磁盘已满。</translation>
    </message>
    <message>
        <source>Free some space and try again. What was downloaded is kept.</source>
        <translation>请清理空间后重试。已下载的内容会保留。</translation>
    </message>
    <message>
        <source>%1 needs %2 of space, and its drive has only %3 free.</source>
        <translation>%1 需要 %2 空间，而所在磁盘只剩 %3。</translation>
    </message>
    <message>
        <source>Free some space, or choose a folder on another drive.</source>
        <translation>请清理空间，或选择其他磁盘上的文件夹。</translation>
    </message>
    <message>
        <source>Nothing can be written to %1.</source>
        <translation>无法写入 %1。</translation>
    </message>
    <message>
        <source>Choose a folder that your account may write to.</source>
        <translation>请选择当前账户有写入权限的文件夹。</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>Start again when you are ready. What was downloaded is kept and will be reused.</source>
        <translation>你可以随时重新开始。已下载的内容会保留并继续使用。</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 分钟</translation>
    </message>
    <message>
        <source>%1 h %2 min</source>
        <translation>%1 小时 %2 分钟</translation>
    </message>
    <message>
        <source>The text is larger than the limit of %1.</source>
        <translation>文本超过了 %1 的大小上限。</translation>
    </message>
    <message>
        <source>Give the part around the error.</source>
        <translation>请只提供报错附近的部分。</translation>
    </message>
    <message>
        <source>Python %1 is 32-bit.</source>
        <translation>Python %1 是 32 位的。</translation>
    </message>
    <message>
        <source>Python %1, 64-bit</source>
        <translation>Python %1，64 位</translation>
    </message>
    <message>
        <source>&quot;import %1&quot; finds %2, outside this environment.</source>
        <translation>“import %1”找到的是环境之外的 %2。</translation>
    </message>
    <message>
        <source>No other file or package hides this environment&apos;s.</source>
        <translation>没有其他文件或包遮住环境中的包。</translation>
    </message>
    <message>
        <source>torch is not installed here, but it works in %1</source>
        <translation>这里没有安装 torch，但 %1 中的可以使用</translation>
    </message>
    <message>
        <source>torch is not installed here.</source>
        <translation>这里没有安装 torch。</translation>
    </message>
    <message>
        <source>torch %1, from %2</source>
        <translation>torch %1，位于 %2</translation>
    </message>
    <message>
        <source>NumPy is not installed.</source>
        <translation>没有安装 NumPy。</translation>
    </message>
    <message>
        <source>%1 %2 works with torch.</source>
        <translation>%1 %2 能与 torch 配合使用。</translation>
    </message>
    <message>
        <source>Element-wise arithmetic is correct.</source>
        <translation>逐元素运算正确。</translation>
    </message>
    <message>
        <source>A matrix product is correct.</source>
        <translation>矩阵乘法正确。</translation>
    </message>
    <message>
        <source>A convolution is correct.</source>
        <translation>卷积正确。</translation>
    </message>
    <message>
        <source>A backward pass is correct.</source>
        <translation>反向传播正确。</translation>
    </message>
    <message>
        <source>torch and NumPy can both use several threads.</source>
        <translation>torch 和 NumPy 都能使用多线程。</translation>
    </message>
    <message>
        <source>A DataLoader with two workers runs.</source>
        <translation>带两个 worker 的 DataLoader 可以运行。</translation>
    </message>
    <message>
        <source>Two OpenMP runtimes were loaded. Copies: %1</source>
        <translation>加载了两份 OpenMP 运行库：%1</translation>
    </message>
    <message>
        <source>It also works without activation, as editors run it.</source>
        <translation>不激活环境（编辑器的运行方式）也能使用。</translation>
    </message>
    <message>
        <source>Only packages that pip installed can be compared with their records.</source>
        <translation>只有 pip 安装的包才能与安装记录比对。</translation>
    </message>
    <message>
        <source>The installed files match their records.</source>
        <translation>已安装的文件与记录一致。</translation>
    </message>
    <message>
        <source>Missing or changed: %1 (%2 in all)</source>
        <translation>丢失或被改动：%1（共 %2 个）</translation>
    </message>
    <message>
        <source>Both conda and pip have installed torch here.</source>
        <translation>conda 和 pip 都在这里安装了 torch。</translation>
    </message>
    <message>
        <source>This is the CPU build, as you chose.</source>
        <translation>这是你选择的 CPU 版。</translation>
    </message>
    <message>
        <source>This is the CPU build, and this computer has no GPU that PyTorch can use.</source>
        <translation>这是 CPU 版，本机也没有 PyTorch 可用的显卡。</translation>
    </message>
    <message>
        <source>This is the CPU build. With a driver, %1 could run a GPU build.</source>
        <translation>这是 CPU 版。装好驱动后，%1 可以运行 GPU 版。</translation>
    </message>
    <message>
        <source>This is the CPU build, so %1 is not used.</source>
        <translation>这是 CPU 版，因此没有用上 %1。</translation>
    </message>
    <message>
        <source>This build has no code for %1 (compute capability %2).</source>
        <translation>此版本不包含适用于 %1（计算能力 %2）的代码。</translation>
    </message>
    <message>
        <source>No working NVIDIA driver was found.</source>
        <translation>没有找到可用的 NVIDIA 显卡驱动。</translation>
    </message>
    <message>
        <source>This is a CUDA build. It is checked on the CPU, as you chose.</source>
        <translation>这是 CUDA 版，已按你的选择在 CPU 上检查。</translation>
    </message>
    <message>
        <source>This is a CUDA build, but this computer has no GPU that it can use, so it computes on the CPU.</source>
        <translation>这是 CUDA 版，但本机没有它可用的显卡，因此在 CPU 上计算。</translation>
    </message>
    <message>
        <source>The CUDA %1 build fits the card and driver %2.</source>
        <translation>CUDA %1 版与显卡和驱动 %2 匹配。</translation>
    </message>
    <message>
        <source>Memory and page file have %1 free, and training with two DataLoader workers needs about %2. Close programs, enlarge the page file or use num_workers=0.</source>
        <translation>内存和虚拟内存还剩 %1，而用两个 DataLoader worker 训练约需 %2。请关闭其他程序、加大虚拟内存或设置 num_workers=0。</translation>
    </message>
    <message>
        <source>Memory and page file have %1 free.</source>
        <translation>内存和虚拟内存还剩 %1。</translation>
    </message>
    <message>
        <source>Python stopped responding.</source>
        <translation>Python 没有响应。</translation>
    </message>
    <message>
        <source>Python crashed (code %1).</source>
        <translation>Python 崩溃了（代码 %1）。</translation>
    </message>
    <message>
        <source>Machine</source>
        <translation>电脑</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>环境</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>检查结果</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>PyTorch %1 computes correctly on the CPU.</source>
        <translation>PyTorch %1 在 CPU 上计算正确。</translation>
    </message>
    <message>
        <source>PyTorch %1 computes correctly on %2.</source>
        <translation>PyTorch %1 在 %2 上计算正确。</translation>
    </message>
    <message>
        <source>PyTorch does not work here, and the cause is not recognised: %1</source>
        <translation>PyTorch 在这里无法使用，且未能识别原因：%1</translation>
    </message>
    <message>
        <source>%1 delivered a damaged copy of %2.</source>
        <translation>%1 提供的 %2 已损坏。</translation>
    </message>
    <message>
        <source>No SHA-256 is known for %1, so it cannot be checked.</source>
        <translation>没有 %1 的 SHA-256，因此无法校验。</translation>
    </message>
    <message>
        <source>A different %1 was already there, and is kept as %2.</source>
        <translation>已有一个内容不同的 %1，现保留为 %2。</translation>
    </message>
    <message>
        <source>%1 is damaged: its SHA-256 is wrong.</source>
        <translation>%1 已损坏：SHA-256 不符。</translation>
    </message>
    <message>
        <source>Download that file again.</source>
        <translation>请重新下载该文件。</translation>
    </message>
    <message>
        <source>%1 from %2 is damaged: its SHA-256 is wrong.</source>
        <translation>来自 %2 的 %1 已损坏：SHA-256 不符。</translation>
    </message>
    <message>
        <source>Choose another source, or try again later.</source>
        <translation>请换一个下载源，或稍后重试。</translation>
    </message>
    <message>
        <source>Check the drive, and try again.</source>
        <translation>请检查磁盘后重试。</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>%1 left</source>
        <translation>还需 %1</translation>
    </message>
    <message>
        <source>from %1</source>
        <translation>来自 %1</translation>
    </message>
    <message>
        <source>%1 starts again from %2, because %3.</source>
        <translation>将从 %2 重新下载 %1，因为%3。</translation>
    </message>
    <message>
        <source>Check your internet connection, or choose another source, and try again. What was downloaded is kept.</source>
        <translation>请检查网络或换一个下载源后重试。已下载的内容会保留。</translation>
    </message>
    <message>
        <source>it stopped sending</source>
        <translation>它停止了传输</translation>
    </message>
    <message>
        <source>it sent a web page in place of the file</source>
        <translation>它返回的是网页而不是文件</translation>
    </message>
    <message>
        <source>its file differs from the part that was downloaded</source>
        <translation>它的文件与已下载的部分不一致</translation>
    </message>
    <message>
        <source>it cannot continue a download</source>
        <translation>它不支持断点续传</translation>
    </message>
    <message>
        <source>it sent the wrong part of the file</source>
        <translation>它返回了文件中错误的部分</translation>
    </message>
    <message>
        <source>it has become slow</source>
        <translation>它变慢了</translation>
    </message>
    <message>
        <source>Copy the file again, or give the saved output of nvidia-smi.</source>
        <translation>请重新复制该文件，或提供保存的 nvidia-smi 输出。</translation>
    </message>
    <message>
        <source>%1 holds no version information.</source>
        <translation>%1 中没有版本信息。</translation>
    </message>
    <message>
        <source>%1 is cut off or damaged.</source>
        <translation>%1 不完整或已损坏。</translation>
    </message>
    <message>
        <source>a graphics card</source>
        <translation>显卡</translation>
    </message>
    <message>
        <source>On that PC, run &quot;nvidia-smi &gt; gpu.txt&quot; and give gpu.txt.</source>
        <translation>请在那台电脑上运行“nvidia-smi &gt; gpu.txt”，再提供 gpu.txt。</translation>
    </message>
    <message>
        <source>%1 is empty.</source>
        <translation>%1 是空的。</translation>
    </message>
    <message>
        <source>%1 is not the output of nvidia-smi, a profile or nvcuda64.dll.</source>
        <translation>%1 不是 nvidia-smi 的输出、配置文件或 nvcuda64.dll。</translation>
    </message>
    <message>
        <source>%1 gives %2 %3, but a more direct source gives %4, which is used.</source>
        <translation>%1 给出的%2是 %3，而更直接的来源给出 %4，以后者为准。</translation>
    </message>
    <message>
        <source>driver</source>
        <translation>驱动版本</translation>
    </message>
    <message>
        <source>%1 is not NVIDIA&apos;s CUDA driver library.</source>
        <translation>%1 不是 NVIDIA 的 CUDA 驱动库。</translation>
    </message>
    <message>
        <source>Give a copy of nvcuda64.dll, or the saved output of nvidia-smi.</source>
        <translation>请提供 nvcuda64.dll 的副本，或保存的 nvidia-smi 输出。</translation>
    </message>
    <message>
        <source>nvidia-smi was not found. It comes with NVIDIA&apos;s driver.</source>
        <translation>没有找到 nvidia-smi，它随 NVIDIA 显卡驱动一起安装。</translation>
    </message>
    <message>
        <source>The NVIDIA driver was updated, but the old one is still running. Restart the computer.</source>
        <translation>显卡驱动已更新，但旧驱动仍在运行。请重启电脑。</translation>
    </message>
    <message>
        <source>The NVIDIA driver answers, but finds no card.</source>
        <translation>显卡驱动有响应，但没有找到显卡。</translation>
    </message>
    <message>
        <source>The NVIDIA driver refused access. This usually means that no NVIDIA card is working.</source>
        <translation>显卡驱动拒绝了访问，这通常表示没有正常工作的 NVIDIA 显卡。</translation>
    </message>
    <message>
        <source>An NVIDIA card has stopped responding. Restart the computer.</source>
        <translation>有一块 NVIDIA 显卡失去了响应。请重启电脑。</translation>
    </message>
    <message>
        <source>This driver does not know a field of the query. Run nvidia-smi with no options.</source>
        <translation>该驱动不认识查询中的某个字段。请不带参数运行 nvidia-smi。</translation>
    </message>
    <message>
        <source>The NVIDIA driver did not answer in time. Restart the computer.</source>
        <translation>显卡驱动没有及时响应。请重启电脑。</translation>
    </message>
    <message>
        <source>A part of the NVIDIA driver crashed when it was asked about the card. Install the driver again.</source>
        <translation>查询显卡时驱动的某个组件崩溃了。请重装驱动。</translation>
    </message>
    <message>
        <source>The NVIDIA driver is not running. Restart the computer, or install the driver again.</source>
        <translation>显卡驱动没有运行。请重启电脑或重装驱动。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; must be in quotes</source>
        <translation>&quot;%1&quot; 的值必须加引号</translation>
    </message>
    <message>
        <source>&quot;%1&quot; must be a list of objects</source>
        <translation>&quot;%1&quot; 必须是对象列表</translation>
    </message>
    <message>
        <source>it has none of &quot;os&quot;, &quot;driver&quot; and &quot;gpus&quot;</source>
        <translation>其中没有 &quot;os&quot;、&quot;driver&quot; 或 &quot;gpus&quot;</translation>
    </message>
    <message>
        <source>&quot;os&quot; must be &quot;windows&quot; or &quot;linux&quot;</source>
        <translation>&quot;os&quot; 必须是 &quot;windows&quot; 或 &quot;linux&quot;</translation>
    </message>
    <message>
        <source>%1 was saved by a newer Torch Setup.</source>
        <translation>%1 是由更新版本的 Torch Setup 保存的。</translation>
    </message>
    <message>
        <source>Update Torch Setup.</source>
        <translation>请更新 Torch Setup。</translation>
    </message>
    <message>
        <source>%1 is not a machine profile: %2.</source>
        <translation>%1 不是电脑配置文件：%2。</translation>
    </message>
    <message>
        <source>%1 has no NVIDIA driver.</source>
        <translation>%1 没有安装 NVIDIA 驱动。</translation>
    </message>
    <message>
        <source>%1 is not a working Python.</source>
        <translation>%1 不是可用的 Python。</translation>
    </message>
    <message>
        <source>%1 is a 32-bit Python, and PyTorch needs 64 bits.</source>
        <translation>%1 是 32 位 Python，而 PyTorch 需要 64 位。</translation>
    </message>
    <message>
        <source>%1 is Python %2, not %3.</source>
        <translation>%1 是 Python %2，不是 %3。</translation>
    </message>
    <message>
        <source>A venv needs a Python, and none was found on this computer.</source>
        <translation>创建 venv 需要 Python，但本机没有找到。</translation>
    </message>
    <message>
        <source>Python could not create the environment.</source>
        <translation>Python 未能创建环境。</translation>
    </message>
    <message>
        <source>There is no Python environment in %1.</source>
        <translation>%1 中没有 Python 环境。</translation>
    </message>
    <message>
        <source>Choose the folder of a conda environment or a venv.</source>
        <translation>请选择 conda 环境或 venv 所在的文件夹。</translation>
    </message>
    <message>
        <source>The conda environment could not be created.</source>
        <translation>未能创建 conda 环境。</translation>
    </message>
    <message>
        <source>Send the report to someone who can help.</source>
        <translation>请把报告发给能帮助你的人。</translation>
    </message>
    <message>
        <source>micromamba, which makes conda environments, was not found.</source>
        <translation>没有找到用于创建 conda 环境的 micromamba。</translation>
    </message>
    <message>
        <source>Install Torch Setup again; an antivirus program may have removed it.</source>
        <translation>请重装 Torch Setup，它可能被杀毒软件删除了。</translation>
    </message>
    <message>
        <source>There is no conda channel to take Python from.</source>
        <translation>没有可用于安装 Python 的 conda 频道。</translation>
    </message>
    <message>
        <source>That profile is of a computer with another operating system.</source>
        <translation>该配置文件描述的是另一种操作系统的电脑。</translation>
    </message>
    <message>
        <source>%1 could not be moved; a running program may be using it.</source>
        <translation>无法移动 %1，可能有程序正在使用它。</translation>
    </message>
    <message>
        <source>Close Python, Jupyter and your editor, then try again.</source>
        <translation>请关闭 Python、Jupyter 和编辑器后重试。</translation>
    </message>
    <message>
        <source>The repair journal in %1 is damaged.</source>
        <translation>%1 中的修复记录已损坏。</translation>
    </message>
    <message>
        <source>The old files are in that folder. Move it away, then run Repair again.</source>
        <translation>旧文件就在该文件夹中。请把它移走，再重新修复。</translation>
    </message>
    <message>
        <source>%1 has been changed since the repair, so undoing it would mix two versions.</source>
        <translation>%1 在修复之后被改动过，撤销会使两个版本混在一起。</translation>
    </message>
    <message>
        <source>Create a conda environment with Python %1</source>
        <translation>创建 Python %1 的 conda 环境</translation>
    </message>
    <message>
        <source>Create a venv with Python %1</source>
        <translation>创建 Python %1 的 venv 环境</translation>
    </message>
    <message>
        <source>Download %1</source>
        <translation>下载 %1</translation>
    </message>
    <message>
        <source>Download the packages that it needs</source>
        <translation>下载它依赖的包</translation>
    </message>
    <message>
        <source>Install them in the environment</source>
        <translation>把它们安装到环境中</translation>
    </message>
    <message>
        <source>Check that PyTorch computes</source>
        <translation>验证 PyTorch</translation>
    </message>
    <message>
        <source>This computer has no GPU with that number.</source>
        <translation>这台电脑没有该编号的显卡。</translation>
    </message>
    <message>
        <source>&quot;torch-setup detect&quot; lists them, from 0.</source>
        <translation>“torch-setup detect”会从 0 开始列出它们。</translation>
    </message>
    <message>
        <source>%1 already holds files, and Torch Setup will not overwrite them.</source>
        <translation>%1 中已有文件，Torch Setup 不会覆盖它们。</translation>
    </message>
    <message>
        <source>Choose an empty folder or a new one.</source>
        <translation>请选择空文件夹或新文件夹。</translation>
    </message>
    <message>
        <source>An environment&apos;s folder cannot have %1 in its path.</source>
        <translation>环境的路径中不能含有 %1。</translation>
    </message>
    <message>
        <source>Another Torch Setup is working in %1.</source>
        <translation>另一个 Torch Setup 正在 %1 中工作。</translation>
    </message>
    <message>
        <source>Try again when it has finished.</source>
        <translation>请等它结束后重试。</translation>
    </message>
    <message>
        <source>The repair did not help, so the environment was put back as it was. %1</source>
        <translation>修复没有奏效，环境已恢复原样。%1</translation>
    </message>
    <message>
        <source>An earlier repair was cut off, so the environment was first put back as it was.</source>
        <translation>上一次修复被中途打断，已先把环境恢复原样。</translation>
    </message>
    <message>
        <source>Remove the environment in %1, with every package in it</source>
        <translation>删除 %1 中的环境及其中所有的包</translation>
    </message>
    <message>
        <source>There is no install or repair to take back in %1.</source>
        <translation>%1 中没有可撤销的安装或修复。</translation>
    </message>
    <message>
        <source>Only the last install or repair that Torch Setup made in a folder can be undone.</source>
        <translation>只能撤销 Torch Setup 在该文件夹中的最近一次安装或修复。</translation>
    </message>
    <message>
        <source>A running program is using %1.</source>
        <translation>有程序正在使用 %1。</translation>
    </message>
    <message>
        <source>Install %1</source>
        <translation>安装 %1</translation>
    </message>
    <message>
        <source>No source that could be reached has %1 for Python %2.</source>
        <translation>能连上的下载源都没有适用于 Python %2 的 %1。</translation>
    </message>
    <message>
        <source>Choose another source, or check that its address is the one for this build.</source>
        <translation>请换一个下载源，或检查其地址是否对应此版本。</translation>
    </message>
    <message>
        <source>Install %1 %2 again</source>
        <translation>重新安装 %1 %2</translation>
    </message>
    <message>
        <source>Replace %1 %2 with %3</source>
        <translation>把 %1 %2 换成 %3</translation>
    </message>
    <message>
        <source>Install a NumPy that suits torch (%1)</source>
        <translation>安装与 torch 匹配的 NumPy（%1）</translation>
    </message>
    <message>
        <source>Put this environment&apos;s packages before your personal ones</source>
        <translation>让环境中的包优先于个人目录中的包</translation>
    </message>
    <message>
        <source>Rename your %1 to %2</source>
        <translation>把你的 %1 改名为 %2</translation>
    </message>
    <message>
        <source>Download the files, before anything is changed</source>
        <translation>先下载文件，此时不做任何更改</translation>
    </message>
    <message>
        <source>Check that PyTorch computes, and put the old files back if it does not</source>
        <translation>验证 PyTorch，失败则自动还原</translation>
    </message>
    <message>
        <source>%1 was restored and has vanished again, so %2 is probably removing it.</source>
        <translation>%1 恢复后又消失了，很可能是被%2删除的。</translation>
    </message>
    <message>
        <source>an antivirus program</source>
        <translation>杀毒软件</translation>
    </message>
    <message>
        <source>Add the environment&apos;s folder to the antivirus program&apos;s exclusions, then run Repair again.</source>
        <translation>请把环境的文件夹加入杀毒软件的信任区，再重新修复。</translation>
    </message>
    <message>
        <source>Make a new environment with Torch Setup.</source>
        <translation>请用 Torch Setup 新建一个环境。</translation>
    </message>
    <message>
        <source>It is the newest build that suits this computer and that a reachable source has.</source>
        <translation>这是适合本机、且能连上的下载源提供的最新版本。</translation>
    </message>
    <message>
        <source>%1 is the next best.</source>
        <translation>次优的选择是 %1。</translation>
    </message>
    <message>
        <source>For Linux, PyPI has only a CUDA build. It runs on the CPU too, but brings gigabytes of GPU libraries.</source>
        <translation>PyPI 上的 Linux 版只有 CUDA 版。它也能在 CPU 上运行，但会附带数 GB 的 GPU 库。</translation>
    </message>
    <message>
        <source>No download source could be reached, so the files were not checked (%1).</source>
        <translation>连不上任何下载源，因此没有核对文件（%1）。</translation>
    </message>
    <message>
        <source>There is no source to take PyTorch from.</source>
        <translation>没有可用于下载 PyTorch 的源。</translation>
    </message>
    <message>
        <source>Check your internet connection and proxy, then try again.</source>
        <translation>请检查网络和代理后重试。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a language of Torch Setup.</source>
        <translation>Torch Setup 不支持语言“%1”。</translation>
    </message>
    <message>
        <source>Choose en or zh.</source>
        <translation>请选择 en 或 zh。</translation>
    </message>
    <message>
        <source>Another Torch Setup is using the downloaded files.</source>
        <translation>另一个 Torch Setup 正在使用已下载的文件。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a source that can be used.</source>
        <translation>“%1”不是可用的下载源。</translation>
    </message>
    <message>
        <source>Give an address that starts with https://, or a folder that exists.</source>
        <translation>请提供以 https:// 开头的网址，或已存在的文件夹。</translation>
    </message>
    <message>
        <source>Give an address that starts with https://.</source>
        <translation>请提供以 https:// 开头的网址。</translation>
    </message>
    <message>
        <source>%1 is not a list of sources: %2.</source>
        <translation>%1 不是下载源列表：%2。</translation>
    </message>
    <message>
        <source>Correct the file that TORCH_SETUP_SOURCES names.</source>
        <translation>请修正 TORCH_SETUP_SOURCES 指向的文件。</translation>
    </message>
    <message>
        <source>%1 could not be started.</source>
        <translation>无法启动 %1。</translation>
    </message>
    <message>
        <source>Check that it exists, and that no antivirus program has blocked it.</source>
        <translation>请确认它存在，且没有被杀毒软件拦截。</translation>
    </message>
    <message>
        <source>&amp;Repair</source>
        <translation>修复(&amp;R)</translation>
    </message>
    <message>
        <source>I want the CPU build in this environment</source>
        <translation>我要在这个环境中使用 CPU 版</translation>
    </message>
    <message>
        <source>PyTorch from:</source>
        <translation>PyTorch 镜像源：</translation>
    </message>
    <message>
        <source>More options</source>
        <translation>更多选项</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Re&amp;move this environment</source>
        <translation>删除这个环境(&amp;M)</translation>
    </message>
    <message>
        <source>Repair will:</source>
        <translation>修复将会：</translation>
    </message>
    <message>
        <source>The environment was removed.</source>
        <translation>环境已删除。</translation>
    </message>
    <message>
        <source>Computing with this environment&apos;s PyTorch. This can take a minute.</source>
        <translation>正在用这个环境的 PyTorch 进行计算，可能需要一分钟。</translation>
    </message>
    <message>
        <source>Check &amp;again</source>
        <translation>重新检查(&amp;A)</translation>
    </message>
    <message>
        <source>The environment&apos;s Python</source>
        <translation>环境的 Python</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>Not working yet</source>
        <translation>还不能使用</translation>
    </message>
    <message>
        <source>PyTorch was tested by computing with it.</source>
        <translation>已通过实际计算测试了 PyTorch。</translation>
    </message>
    <message>
        <source>The downloaded files (%1) are kept, so the next install need not download them again.</source>
        <translation>已下载的文件（%1）会保留，下次安装就不必再下载。</translation>
    </message>
    <message>
        <source>The downloaded files were deleted.</source>
        <translation>已下载的文件已删除。</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>To use it, run your code with this Python:</source>
        <translation>使用方法：用这个 Python 运行你的代码</translation>
    </message>
    <message>
        <source>Driver</source>
        <translation>显卡驱动</translation>
    </message>
    <message>
        <source>The driver is NVIDIA&apos;s program that lets others use the card.</source>
        <translation>显卡驱动是 NVIDIA 提供的程序，其他程序要通过它使用显卡。</translation>
    </message>
    <message>
        <source>No driver is needed.</source>
        <translation>不需要显卡驱动。</translation>
    </message>
    <message>
        <source>The CPU build of PyTorch works without one.</source>
        <translation>CPU 版 PyTorch 不需要驱动也能使用。</translation>
    </message>
    <message>
        <source>That is optional.</source>
        <translation>不更新也可以。</translation>
    </message>
    <message>
        <source>Your driver is new enough.</source>
        <translation>驱动版本符合要求。</translation>
    </message>
    <message>
        <source>Driver %1, which supports CUDA %2.</source>
        <translation>驱动 %1，支持 CUDA %2。</translation>
    </message>
    <message>
        <source>CUDA is NVIDIA&apos;s software for computing on the card. Tutorials mix up three &quot;CUDA versions&quot;:</source>
        <translation>CUDA 是 NVIDIA 用显卡做计算的软件。教程里常把三种“CUDA 版本”混为一谈：</translation>
    </message>
    <message>
        <source>The driver&apos;s: the newest CUDA that it supports in full. nvidia-smi shows this one.</source>
        <translation>驱动的：它能完整支持的最新 CUDA，nvidia-smi 显示的就是它。</translation>
    </message>
    <message>
        <source>PyTorch&apos;s: the CUDA that comes inside its download. It need not equal the driver&apos;s.</source>
        <translation>PyTorch 的：随安装包自带的 CUDA，不必与驱动的相同。</translation>
    </message>
    <message>
        <source>The CUDA Toolkit&apos;s: only for compiling CUDA code. You need neither the Toolkit nor cuDNN.</source>
        <translation>CUDA Toolkit 的：只在编译 CUDA 代码时才用。你不需要安装 Toolkit 和 cuDNN。</translation>
    </message>
    <message>
        <source>Choose an environment</source>
        <translation>选择环境</translation>
    </message>
    <message>
        <source>An environment is a folder with a Python and its packages.</source>
        <translation>环境就是一个装有 Python 及其各种包的文件夹。</translation>
    </message>
    <message>
        <source>Environments</source>
        <translation>环境列表</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>&amp;Check</source>
        <translation>检查(&amp;C)</translation>
    </message>
    <message>
        <source>B&amp;rowse...</source>
        <translation>浏览(&amp;R)…</translation>
    </message>
    <message>
        <source>No environment was found. Give its folder:</source>
        <translation>没有找到环境，请指定它的文件夹：</translation>
    </message>
    <message>
        <source>Or choose another:</source>
        <translation>或指定其他环境：</translation>
    </message>
    <message>
        <source>Explain an error</source>
        <translation>分析报错</translation>
    </message>
    <message>
        <source>Paste the whole message. It stays on this computer.</source>
        <translation>请粘贴完整的报错信息，它不会离开这台电脑。</translation>
    </message>
    <message>
        <source>Also possible: %1</source>
        <translation>也可能是：%1</translation>
    </message>
    <message>
        <source>Error message</source>
        <translation>报错信息</translation>
    </message>
    <message>
        <source>Memory: %1</source>
        <translation>显存：%1</translation>
    </message>
    <message>
        <source>Compute capability: %1</source>
        <translation>计算能力：%1</translation>
    </message>
    <message>
        <source>Your GPU</source>
        <translation>你的显卡</translation>
    </message>
    <message>
        <source>The GPU, or graphics card, is what makes PyTorch fast.</source>
        <translation>显卡（GPU）能让 PyTorch 跑得更快。</translation>
    </message>
    <message>
        <source>Looking for your GPU...</source>
        <translation>正在查找显卡…</translation>
    </message>
    <message>
        <source>PyTorch can use your GPU.</source>
        <translation>PyTorch 可以使用你的显卡。</translation>
    </message>
    <message>
        <source>The NVIDIA card could not be identified.</source>
        <translation>无法识别这块 NVIDIA 显卡。</translation>
    </message>
    <message>
        <source>The next page checks its driver.</source>
        <translation>下一页将检查它的驱动。</translation>
    </message>
    <message>
        <source>PyTorch cannot use this NVIDIA card.</source>
        <translation>PyTorch 无法使用这块 NVIDIA 显卡。</translation>
    </message>
    <message>
        <source>You can still learn and run PyTorch on the CPU. Training will be slower.</source>
        <translation>你仍然可以用 CPU 学习和运行 PyTorch，只是训练会慢一些。</translation>
    </message>
    <message>
        <source>Compute capability is NVIDIA&apos;s number for a card&apos;s generation. Each PyTorch build has code for only some generations, and Torch Setup picks one that has yours.</source>
        <translation>计算能力是 NVIDIA 表示显卡代次的编号。每个 PyTorch 版本只支持其中几代，Torch Setup 会挑选支持你的显卡的版本。</translation>
    </message>
    <message>
        <source>Automatic: the fastest</source>
        <translation>自动：最快的</translation>
    </message>
    <message>
        <source>Pick one, or type an address of your own.</source>
        <translation>选择一个，或输入你自己的地址。</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>conda: brings its own Python</source>
        <translation>conda：自带 Python</translation>
    </message>
    <message>
        <source>venv: uses a Python that you have</source>
        <translation>venv：使用你已有的 Python</translation>
    </message>
    <message>
        <source>The first one on PATH</source>
        <translation>PATH 中的第一个</translation>
    </message>
    <message>
        <source>Other packages from:</source>
        <translation>其他包的镜像源：</translation>
    </message>
    <message>
        <source>Python from:</source>
        <translation>Python 镜像源：</translation>
    </message>
    <message>
        <source>Environment:</source>
        <translation>环境：</translation>
    </message>
    <message>
        <source>Python for the venv:</source>
        <translation>venv 使用的 Python：</translation>
    </message>
    <message>
        <source>Give the folder&apos;s full path.</source>
        <translation>请填写文件夹的完整路径。</translation>
    </message>
    <message>
        <source>Browse can help.</source>
        <translation>可以点击“浏览”来选择。</translation>
    </message>
    <message>
        <source>Location and review</source>
        <translation>位置与确认</translation>
    </message>
    <message>
        <source>PyTorch goes into an environment: a folder with a Python and packages of its own.</source>
        <translation>PyTorch 会装进环境：一个拥有独立 Python 和包的文件夹。</translation>
    </message>
    <message>
        <source>&amp;Install</source>
        <translation>安装(&amp;I)</translation>
    </message>
    <message>
        <source>Torch Setup will:</source>
        <translation>Torch Setup 将会：</translation>
    </message>
    <message>
        <source>Multiplying matrices, your GPU is %1 times as fast as your CPU.</source>
        <translation>做矩阵乘法时，你的显卡速度是 CPU 的 %1 倍。</translation>
    </message>
    <message>
        <source>Copy a re&amp;port</source>
        <translation>复制报告(&amp;P)</translation>
    </message>
    <message>
        <source>For a teacher or a forum. Your user name is left out.</source>
        <translation>可以发给老师或论坛，其中不含你的用户名。</translation>
    </message>
    <message>
        <source>Show every check</source>
        <translation>显示全部检查项</translation>
    </message>
    <message>
        <source>torchvision (images)</source>
        <translation>torchvision（图像）</translation>
    </message>
    <message>
        <source>torchaudio (sound)</source>
        <translation>torchaudio（音频）</translation>
    </message>
    <message>
        <source>PyTorch versions</source>
        <translation>PyTorch 版本列表</translation>
    </message>
    <message>
        <source>Build</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>On this computer</source>
        <translation>在这台电脑上</translation>
    </message>
    <message>
        <source>Python version</source>
        <translation>Python 版本</translation>
    </message>
    <message>
        <source>Python: automatic</source>
        <translation>Python：自动</translation>
    </message>
    <message>
        <source>The GPUs to use</source>
        <translation>要使用的显卡</translation>
    </message>
    <message>
        <source>Use the recommended</source>
        <translation>使用推荐版本</translation>
    </message>
    <message>
        <source>Use every GPU</source>
        <translation>使用所有显卡</translation>
    </message>
    <message>
        <source>Use only %1</source>
        <translation>只使用 %1</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Choose the version yourself</source>
        <translation>自己选择</translation>
    </message>
    <message>
        <source>Use %1</source>
        <translation>使用 %1</translation>
    </message>
    <message>
        <source>Checking that the download sources have it...</source>
        <translation>正在确认下载源是否有该版本…</translation>
    </message>
    <message>
        <source>Commands</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>The same as conda and pip commands</source>
        <translation>等效的 conda 和 pip 命令</translation>
    </message>
    <message>
        <source>Welcome</source>
        <translation>欢迎</translation>
    </message>
    <message>
        <source>Torch Setup gets you a PyTorch that really computes on your GPU.</source>
        <translation>Torch Setup 帮你装好真正能用显卡计算的 PyTorch。</translation>
    </message>
    <message>
        <source>&amp;Set up PyTorch</source>
        <translation>安装 PyTorch(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Repair PyTorch</source>
        <translation>修复 PyTorch(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Explain an error message</source>
        <translation>分析报错信息(&amp;E)</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
    <message>
        <source>Explain</source>
        <translation>分析</translation>
    </message>
    <message>
        <source>Repair</source>
        <translation>修复</translation>
    </message>
    <message>
        <source>Location</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Install</source>
        <translation>安装</translation>
    </message>
    <message>
        <source>&amp;Back</source>
        <translation>上一步(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Next</source>
        <translation>下一步(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Finish</source>
        <translation>完成(&amp;F)</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Stop now?</source>
        <translation>现在停止吗？</translation>
    </message>
    <message>
        <source>Nothing is left half done, and what was downloaded is kept.</source>
        <translation>不会留下装了一半的环境，已下载的内容会保留。</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>停止(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Go on</source>
        <translation>继续(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Try again</source>
        <translation>重试(&amp;T)</translation>
    </message>
    <message>
        <source>Show the log</source>
        <translation>显示日志</translation>
    </message>
    <message>
        <source>Repairing</source>
        <translation>正在修复</translation>
    </message>
    <message>
        <source>Download and install</source>
        <translation>下载并安装</translation>
    </message>
    <message>
        <source>You can use the computer meanwhile. An interrupted download continues from where it stopped.</source>
        <translation>你可以同时使用电脑。下载中断后会从断点继续。</translation>
    </message>
    <message>
        <source>Paused at %1</source>
        <translation>已暂停：%1</translation>
    </message>
    <message>
        <source>Stopping and cleaning up...</source>
        <translation>正在停止并清理…</translation>
    </message>
    <message>
        <source>This can take a few minutes.</source>
        <translation>这可能需要几分钟。</translation>
    </message>
    <message>
        <source>&amp;Resume</source>
        <translation>继续(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Pause</source>
        <translation>暂停(&amp;P)</translation>
    </message>
    <message>
        <source>%1 has not been downloaded yet.</source>
        <translation>%1 还没有下载。</translation>
    </message>
    <message>
        <source>Try again with a network.</source>
        <translation>请联网后重试。</translation>
    </message>
    <message>
        <source>Loading data in several processes does not work here. Write num_workers=0 in your DataLoader. The log has the error.</source>
        <translation>DataLoader 的 worker 无法运行，请设置 num_workers=0。具体报错见日志。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is none of: %2</source>
        <translation>“%1”不是以下之一：%2</translation>
    </message>
    <message>
        <source>--card-os takes windows or linux, and --card-driver a version such as 560.94.</source>
        <translation>--card-os 只能是 windows 或 linux，--card-driver 应为 560.94 这样的版本号。</translation>
    </message>
    <message>
        <source>: </source>
        <translation>：</translation>
    </message>
    <message>
        <source>The whole table is in %1</source>
        <translation>完整的表格在 %1</translation>
    </message>
    <message>
        <source>No Python was found.</source>
        <translation>没有找到任何 Python。</translation>
    </message>
    <message>
        <source>%1 also holds files of yours, which are kept.</source>
        <translation>%1 中还有你自己的文件，已为你保留。</translation>
    </message>
    <message>
        <source>For C++, the matching LibTorch: %1</source>
        <translation>C++ 用户对应的 LibTorch：%1</translation>
    </message>
    <message>
        <source>Or activate it with: %1</source>
        <translation>或用这条命令激活：%1</translation>
    </message>
    <message>
        <source>Add it to envs_dirs in your .condarc?</source>
        <translation>要把它加入 .condarc 的 envs_dirs 吗？</translation>
    </message>
    <message>
        <source>Make the fastest mirrors an environment&apos;s defaults, or reset that.</source>
        <translation>把最快的镜像源设为环境的默认源（keep），或恢复原样（reset）。</translation>
    </message>
    <message>
        <source>Remove an environment that Torch Setup made.</source>
        <translation>删除由 Torch Setup 创建的环境。</translation>
    </message>
    <message>
        <source>Make a folder that installs PyTorch on computers with no network.</source>
        <translation>制作一个离线包，用于在没有网络的电脑上安装 PyTorch。</translation>
    </message>
    <message>
        <source>Merge a lab&apos;s results into a table and a CSV file.</source>
        <translation>把机房各电脑的结果汇总成表格和 CSV 文件。</translation>
    </message>
    <message>
        <source>The environment&apos;s name, in place of its folder.</source>
        <translation>环境的名称，用来代替文件夹。</translation>
    </message>
    <message>
        <source>Where the result goes.</source>
        <translation>结果的保存位置。</translation>
    </message>
    <message>
        <source>The system of those computers: windows (the default) or linux.</source>
        <translation>这些电脑的系统：windows（默认）或 linux。</translation>
    </message>
    <message>
        <source>Their driver&apos;s version, if it is known.</source>
        <translation>它们的显卡驱动版本（如果知道）。</translation>
    </message>
    <message>
        <source>The folder of Torch Setup for Windows, when this is the Linux program.</source>
        <translation>Windows 版 Torch Setup 所在的文件夹（在 Linux 上制作时需要）。</translation>
    </message>
    <message>
        <source>More packages to install.</source>
        <translation>还要安装的其他包。</translation>
    </message>
    <message>
        <source>Add Jupyter, matplotlib and pandas.</source>
        <translation>同时安装 Jupyter、matplotlib 和 pandas。</translation>
    </message>
    <message>
        <source>Wheels or conda packages that you already have.</source>
        <translation>你已经下载好的 wheel 或 conda 包。</translation>
    </message>
    <message>
        <source>Install from this bundle, with no network.</source>
        <translation>从这个离线包安装，不使用网络。</translation>
    </message>
    <message>
        <source>Install or update NVIDIA&apos;s driver where that helps.</source>
        <translation>在有必要时安装或更新 NVIDIA 显卡驱动。</translation>
    </message>
    <message>
        <source>The same, with a driver that you have downloaded.</source>
        <translation>同上，但使用你已下载的驱动文件。</translation>
    </message>
    <message>
        <source>Add the CUDA Toolkit: into the environment, or with &quot;system&quot; by NVIDIA&apos;s installer.</source>
        <translation>添加 CUDA Toolkit：装进环境；加上“system”则用 NVIDIA 的安装程序。</translation>
    </message>
    <message>
        <source>Add the Toolkit and its cuDNN.</source>
        <translation>添加 CUDA Toolkit 及配套的 cuDNN。</translation>
    </message>
    <message>
        <source>The same, from a cuDNN zip that you have.</source>
        <translation>同上，但使用你已有的 cuDNN 压缩包。</translation>
    </message>
    <message>
        <source>Add the Toolkit with its Visual Studio integration.</source>
        <translation>添加 CUDA Toolkit 及其 Visual Studio 集成。</translation>
    </message>
    <message>
        <source>What installs torch: pip or conda.</source>
        <translation>用什么安装 torch：pip 或 conda。</translation>
    </message>
    <message>
        <source>Install Miniforge too, if there is no conda.</source>
        <translation>如果没有 conda，同时安装 Miniforge。</translation>
    </message>
    <message>
        <source>Add the environment&apos;s parent folder to envs_dirs in your .condarc.</source>
        <translation>把环境的上级文件夹加入 .condarc 的 envs_dirs。</translation>
    </message>
    <message>
        <source>Make the fastest mirrors this environment&apos;s defaults.</source>
        <translation>把最快的镜像源设为这个环境的默认源。</translation>
    </message>
    <message>
        <source>Add a Jupyter kernel for the environment.</source>
        <translation>为环境添加 Jupyter 内核。</translation>
    </message>
    <message>
        <source>Install for every account, read-only. Needs administrator rights.</source>
        <translation>为所有账户安装（只读）。需要管理员权限。</translation>
    </message>
    <message>
        <source>Print only the addresses of the torch wheels.</source>
        <translation>只输出 torch 各 wheel 的下载地址。</translation>
    </message>
    <message>
        <source>For install, a folder for this computer&apos;s result; otherwise a file for a Markdown report.</source>
        <translation>用于 install 时是存放本机结果的文件夹；其他命令则是 Markdown 报告文件。</translation>
    </message>
    <message>
        <source>Go on with a set-up that was cut off.</source>
        <translation>继续上次中断的安装。</translation>
    </message>
    <message>
        <source>Choose another version of that package, or another source.</source>
        <translation>请换用该包的其他版本，或换一个下载源。</translation>
    </message>
    <message>
        <source>%1 does not fit the computer that the bundle is for.</source>
        <translation>%1 不适用于离线包的目标电脑。</translation>
    </message>
    <message>
        <source>%1 needs %2, which the bundle lacks.</source>
        <translation>%1 需要 %2，但离线包里没有。</translation>
    </message>
    <message>
        <source>Get %1 from %2</source>
        <translation>请下载 %1，地址：%2</translation>
    </message>
    <message>
        <source>%1 does not fit.</source>
        <translation>%1 不合适。</translation>
    </message>
    <message>
        <source>It is for another operating system or kind of Python than 64-bit %1.</source>
        <translation>它不适用于 64 位 %1，而是给其他系统或其他类型的 Python 用的。</translation>
    </message>
    <message>
        <source>It is for Python %1, not %2.</source>
        <translation>它适用于 Python %1，而不是 %2。</translation>
    </message>
    <message>
        <source>It is not the version that was asked for.</source>
        <translation>它不是你指定的版本。</translation>
    </message>
    <message>
        <source>Get the file of that package that suits this computer.</source>
        <translation>请下载该包适合这台电脑的文件。</translation>
    </message>
    <message>
        <source>It does not go with %1.</source>
        <translation>它与 %1 不配套。</translation>
    </message>
    <message>
        <source>%1 is not a result of Torch Setup.</source>
        <translation>%1 不是 Torch Setup 的结果文件。</translation>
    </message>
    <message>
        <source>%1 holds no results.</source>
        <translation>%1 中没有结果文件。</translation>
    </message>
    <message>
        <source>Computer</source>
        <translation>电脑</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>%1 is not a wheel or a conda package.</source>
        <translation>%1 不是 wheel 或 conda 包。</translation>
    </message>
    <message>
        <source>Give a .whl, .conda or .tar.bz2 file under the name that it was downloaded with.</source>
        <translation>请提供 .whl、.conda 或 .tar.bz2 文件，并保持下载时的文件名。</translation>
    </message>
    <message>
        <source>%1 is a web page that was saved in place of the package.</source>
        <translation>%1 其实是一个网页，被当成安装包保存了下来。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a hashed file inside the bundle</source>
        <translation>“%1”不是离线包内带校验值的文件</translation>
    </message>
    <message>
        <source>%1 is not a finished bundle: it has no bundle.json.</source>
        <translation>%1 不是制作完成的离线包：里面没有 bundle.json。</translation>
    </message>
    <message>
        <source>Choose the bundle&apos;s own folder. If making it was cut off, make it again; what it has is kept.</source>
        <translation>请选择离线包本身的文件夹。如果制作曾被中断，请重新制作；已下载的内容会保留。</translation>
    </message>
    <message>
        <source>%1 is not a valid manifest: %2.</source>
        <translation>%1 不是有效的清单文件：%2。</translation>
    </message>
    <message>
        <source>Make the bundle again.</source>
        <translation>请重新制作离线包。</translation>
    </message>
    <message>
        <source>%1 is missing</source>
        <translation>缺少 %1</translation>
    </message>
    <message>
        <source>%1 is damaged</source>
        <translation>%1 已损坏</translation>
    </message>
    <message>
        <source>The bundle is incomplete: %1.</source>
        <translation>离线包不完整：%1。</translation>
    </message>
    <message>
        <source>Copy it again, or make it again in the same folder, which downloads only those files.</source>
        <translation>请重新复制一遍，或在原文件夹重新制作（只会补下载这些文件）。</translation>
    </message>
    <message>
        <source>Write its full name, such as GeForce RTX 3060, or use a profile from that computer.</source>
        <translation>请写出完整型号，例如 GeForce RTX 3060，或使用那台电脑的配置文件。</translation>
    </message>
    <message>
        <source>The computer with %1 is assumed to have driver %2 or newer. A profile from it would make sure.</source>
        <translation>假定装有 %1 的电脑的显卡驱动不低于 %2。用那台电脑的配置文件可以确认。</translation>
    </message>
    <message>
        <source>nvcc does not run in the environment&apos;s terminal.</source>
        <translation>nvcc 无法在该环境的终端里运行。</translation>
    </message>
    <message>
        <source>nvcc %1 runs.</source>
        <translation>nvcc %1 可以运行。</translation>
    </message>
    <message>
        <source>No C++ compiler that nvcc accepts was found, so no extension was built.</source>
        <translation>没有找到 nvcc 支持的 C++ 编译器，因此没有编译扩展。</translation>
    </message>
    <message>
        <source>A CUDA extension was built, and computes correctly.</source>
        <translation>已成功编译一个 CUDA 扩展，计算结果正确。</translation>
    </message>
    <message>
        <source>A CUDA extension was built and loaded; there is no GPU to run it on.</source>
        <translation>已成功编译并加载一个 CUDA 扩展；没有显卡可供运行。</translation>
    </message>
    <message>
        <source>%1 is incomplete or damaged.</source>
        <translation>%1 不完整或已损坏。</translation>
    </message>
    <message>
        <source>The computer is waiting for a restart, and the NVIDIA driver needs that first. Restart it; shutting down is not enough.</source>
        <translation>电脑正在等待重启，NVIDIA 显卡驱动需要先重启。请选择“重启”，仅关机是不够的。</translation>
    </message>
    <message>
        <source>The NVIDIA card is disabled. In Device Manager, right-click it under Display adapters and choose Enable device.</source>
        <translation>NVIDIA 显卡已被禁用。请在设备管理器的“显示适配器”下右键单击它，选择“启用设备”。</translation>
    </message>
    <message>
        <source>Windows has stopped the NVIDIA card because it reported a problem. Install its driver again; if that does not help, have the card and its power cable checked.</source>
        <translation>NVIDIA 显卡报告了问题，已被 Windows 停用。请重装显卡驱动；如果仍然不行，请检查显卡及其供电线。</translation>
    </message>
    <message>
        <source>This laptop&apos;s NVIDIA card is switched off. Plug in the charger, and in the maker&apos;s own app change the graphics mode from Eco or Integrated to Hybrid.</source>
        <translation>这台笔记本的 NVIDIA 独显已关闭。请接上电源，并在厂商的控制软件中把显卡模式从“节能”或“集显”改为“混合”。</translation>
    </message>
    <message>
        <source>No cuDNN for CUDA %1 could be found at NVIDIA.</source>
        <translation>在 NVIDIA 没有找到适用于 CUDA %1 的 cuDNN。</translation>
    </message>
    <message>
        <source>%1 is for CUDA %2, not %3.</source>
        <translation>%1 适用于 CUDA %2，而不是 %3。</translation>
    </message>
    <message>
        <source>%1 is not cuDNN for Windows.</source>
        <translation>%1 不是 Windows 版的 cuDNN。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s service named no driver for %1.</source>
        <translation>NVIDIA 的查询服务没有给出 %1 的驱动。</translation>
    </message>
    <message>
        <source>It cannot be read, or another program has it open.</source>
        <translation>它无法读取，或正被其他程序打开。</translation>
    </message>
    <message>
        <source>It has no digital signature.</source>
        <translation>它没有数字签名。</translation>
    </message>
    <message>
        <source>It was changed after it was signed.</source>
        <translation>它在签名之后被修改过。</translation>
    </message>
    <message>
        <source>Windows does not trust its signature.</source>
        <translation>Windows 不信任它的签名。</translation>
    </message>
    <message>
        <source>It is signed by &quot;%1&quot;, not by %2.</source>
        <translation>它的签名者是“%1”，而不是 %2。</translation>
    </message>
    <message>
        <source>%1 was not started.</source>
        <translation>没有运行 %1。</translation>
    </message>
    <message>
        <source>Download it again, from its maker&apos;s own website.</source>
        <translation>请从厂商的官方网站重新下载。</translation>
    </message>
    <message>
        <source>Administrator rights were not granted, so that step was left out.</source>
        <translation>没有获得管理员权限，因此跳过了这一步。</translation>
    </message>
    <message>
        <source>To do it after all, try again and answer Yes when Windows asks. The download is kept.</source>
        <translation>如果仍要执行，请重试，并在 Windows 询问时选择“是”。已下载的文件会保留。</translation>
    </message>
    <message>
        <source>CUDA %1 accepts the C++ compiler of %2 (MSVC %3).</source>
        <translation>CUDA %1 支持 %2 的 C++ 编译器（MSVC %3）。</translation>
    </message>
    <message>
        <source>CUDA %1 needs MSVC 14.%2 to 14.%3. Add one in the Visual Studio Installer, or get it from %4</source>
        <translation>CUDA %1 需要 MSVC 14.%2 到 14.%3。请在 Visual Studio Installer 中添加，或从这里获取：%4</translation>
    </message>
    <message>
        <source>No Visual Studio C++ compiler was found, and nvcc cannot compile without one.</source>
        <translation>没有找到 Visual Studio 的 C++ 编译器，而 nvcc 没有它就无法编译。</translation>
    </message>
    <message>
        <source>This nvcc does not accept the compiler of %1 (MSVC %2).</source>
        <translation>这个 nvcc 不支持 %1 的编译器（MSVC %2）。</translation>
    </message>
    <message>
        <source>No CUDA Toolkit that Torch Setup knows goes with %1.</source>
        <translation>Torch Setup 没有与 %1 配套的 CUDA Toolkit。</translation>
    </message>
    <message>
        <source>Choose a CUDA build, or do without the Toolkit.</source>
        <translation>请选择 CUDA 版本，或不安装 Toolkit。</translation>
    </message>
    <message>
        <source>On Linux, Torch Setup puts the CUDA Toolkit only into a conda environment, from CUDA 12 on.</source>
        <translation>在 Linux 上，Torch Setup 只能把 CUDA 12 及以上的 Toolkit 装进 conda 环境。</translation>
    </message>
    <message>
        <source>Use such an environment, or install CUDA Toolkit %1 from your distribution.</source>
        <translation>请使用这样的环境，或从你的发行版安装 CUDA Toolkit %1。</translation>
    </message>
    <message>
        <source>The Toolkit comes from NVIDIA&apos;s own installer, which needs administrator rights. Your driver is left alone.</source>
        <translation>Toolkit 将由 NVIDIA 自己的安装程序安装，需要管理员权限。你的显卡驱动不会被改动。</translation>
    </message>
    <message>
        <source>By going on, you accept NVIDIA&apos;s licence terms: %1</source>
        <translation>继续即表示你接受 NVIDIA 的许可条款：%1</translation>
    </message>
    <message>
        <source>The CUDA Toolkit on PATH is %1, and this PyTorch brings its own CUDA %2. That is harmless, unless you compile CUDA code.</source>
        <translation>PATH 中的 CUDA Toolkit 是 %1，而这个 PyTorch 自带 CUDA %2。只要不编译 CUDA 代码，就没有影响。</translation>
    </message>
    <message>
        <source>The project&apos;s code at %1 may break from %2 on, so an older one is used.</source>
        <translation>项目中 %1 处的代码从 %2 起可能出错，因此使用更早的版本。</translation>
    </message>
    <message>
        <source>With this build and Python, these versions that the project asks for cannot be used: %1</source>
        <translation>使用这个版本和 Python 时，项目的这些版本要求无法保留：%1</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not the name of a package, with or without a version.</source>
        <translation>“%1”不是包名，也不是版本要求。</translation>
    </message>
    <message>
        <source>Give names such as d2l==1.0.3, or one pip install or conda install command.</source>
        <translation>请输入 d2l==1.0.3 这样的包名，或一条 pip install、conda install 命令。</translation>
    </message>
    <message>
        <source>That command installs from %1.</source>
        <translation>这条命令要从 %1 安装。</translation>
    </message>
    <message>
        <source>Give that file or folder as the project instead.</source>
        <translation>请改为把那个文件或文件夹指定为项目。</translation>
    </message>
    <message>
        <source>Line %1 of %2 is not understood: %3</source>
        <translation>无法理解 %2 的第 %1 行：%3</translation>
    </message>
    <message>
        <source>Correct that line, or put # before it.</source>
        <translation>请改正这一行，或在行首加上 #。</translation>
    </message>
    <message>
        <source>%1 is not a text file that can be read.</source>
        <translation>%1 不是可读取的文本文件。</translation>
    </message>
    <message>
        <source>Save it as UTF-8.</source>
        <translation>请把它另存为 UTF-8 编码。</translation>
    </message>
    <message>
        <source>%1 has no list of dependencies.</source>
        <translation>%1 中没有依赖列表。</translation>
    </message>
    <message>
        <source>Not a Python: it only opens the Microsoft Store.</source>
        <translation>这不是 Python：它只会打开 Microsoft Store。</translation>
    </message>
    <message>
        <source>32-bit, and PyTorch needs 64 bits.</source>
        <translation>32 位，而 PyTorch 需要 64 位。</translation>
    </message>
    <message>
        <source>It does not start.</source>
        <translation>无法启动。</translation>
    </message>
    <message>
        <source>no torch</source>
        <translation>没有 torch</translation>
    </message>
    <message>
        <source>%1 was not found, or could not be started.</source>
        <translation>没有找到 %1，或无法启动它。</translation>
    </message>
    <message>
        <source>Start it yourself, and select this environment&apos;s Python there.</source>
        <translation>请自己打开它，并在其中选择这个环境的 Python。</translation>
    </message>
    <message>
        <source>Install the Python extension, and open a .py file.</source>
        <translation>安装 Python 扩展，并打开一个 .py 文件。</translation>
    </message>
    <message>
        <source>Press Ctrl+Shift+P and choose &quot;Python: Select Interpreter&quot;.</source>
        <translation>按 Ctrl+Shift+P，选择“Python: 选择解释器”。</translation>
    </message>
    <message>
        <source>Pick this environment, or choose &quot;Enter interpreter path&quot; and paste the path.</source>
        <translation>选中这个环境，或选择“输入解释器路径”并粘贴路径。</translation>
    </message>
    <message>
        <source>Choose &quot;Select existing&quot; and the type Conda, then pick this environment.</source>
        <translation>选择“选择现有”，类型选 Conda，再选中这个环境。</translation>
    </message>
    <message>
        <source>Choose &quot;Select existing&quot; and the type Python (not Conda), then paste the path.</source>
        <translation>选择“选择现有”，类型选 Python（不要选 Conda），再粘贴路径。</translation>
    </message>
    <message>
        <source>Click the interpreter&apos;s name at the bottom right.</source>
        <translation>单击右下角的解释器名称。</translation>
    </message>
    <message>
        <source>Choose &quot;Add New Interpreter&quot;, then &quot;Add Local Interpreter&quot;.</source>
        <translation>选择“添加新的解释器”，再选“添加本地解释器”。</translation>
    </message>
    <message>
        <source>conda could not find %1 on %2.</source>
        <translation>conda 在 %2 上找不到 %1。</translation>
    </message>
    <message>
        <source>There is no source to take Miniforge from.</source>
        <translation>没有可用的 Miniforge 下载源。</translation>
    </message>
    <message>
        <source>Miniforge could not be installed in %1.</source>
        <translation>无法把 Miniforge 安装到 %1。</translation>
    </message>
    <message>
        <source>%1 has no wheel for this computer, and could not be built.</source>
        <translation>%1 没有适用于这台电脑的 wheel，也无法从源码编译。</translation>
    </message>
    <message>
        <source>pip will not replace this torch, so no other package can swap it for a CPU build. To switch that off:
%1</source>
        <translation>pip 不会替换这个 torch，其他包也就无法把它换成 CPU 版本。如需解除锁定：
%1</translation>
    </message>
    <message>
        <source>conda could not add %1 to its envs_dirs; its .condarc may be broken.</source>
        <translation>conda 无法把 %1 加入 envs_dirs；它的 .condarc 可能已损坏。</translation>
    </message>
    <message>
        <source>Install CUDA Toolkit %1 with NVIDIA&apos;s installer</source>
        <translation>用 NVIDIA 的安装程序安装 CUDA Toolkit %1</translation>
    </message>
    <message>
        <source>Install CUDA Toolkit %1 in the environment</source>
        <translation>在环境中安装 CUDA Toolkit %1</translation>
    </message>
    <message>
        <source>Install Microsoft&apos;s Visual C++ runtime, with administrator rights</source>
        <translation>安装微软 Visual C++ 运行库（需要管理员权限）</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>等，另有 %1 个</translation>
    </message>
    <message>
        <source>Keep pip from replacing this torch with a CPU build</source>
        <translation>防止 pip 把这个 torch 换成 CPU 版本</translation>
    </message>
    <message>
        <source>Make the fastest mirrors this environment&apos;s defaults</source>
        <translation>把最快的镜像源设为这个环境的默认源</translation>
    </message>
    <message>
        <source>Check that CUDA code compiles</source>
        <translation>检查 CUDA 代码能否编译</translation>
    </message>
    <message>
        <source>Add a terminal shortcut and a Jupyter kernel, and show the environment to editors</source>
        <translation>添加终端快捷方式和 Jupyter 内核，并让编辑器能找到它</translation>
    </message>
    <message>
        <source>Add a terminal shortcut, and show the environment to editors</source>
        <translation>添加终端快捷方式，并让编辑器能找到它</translation>
    </message>
    <message>
        <source>Share it, and Torch Setup, with every account, read-only</source>
        <translation>把它和 Torch Setup 以只读方式共享给所有账户</translation>
    </message>
    <message>
        <source>The bundle has no build that works on this computer.</source>
        <translation>离线包里没有能在这台电脑上使用的版本。</translation>
    </message>
    <message>
        <source>It holds: %1. To add this computer, save its profile and make the bundle again.</source>
        <translation>其中包含：%1。要加入这台电脑，请保存它的配置文件，再重新制作离线包。</translation>
    </message>
    <message>
        <source>It is the best of the bundle&apos;s builds for this computer.</source>
        <translation>这是离线包中最适合这台电脑的版本。</translation>
    </message>
    <message>
        <source>The bundle (%1) is in %2</source>
        <translation>离线包（%1）在 %2</translation>
    </message>
    <message>
        <source>On a Windows PC, double-click &quot;Install PyTorch&quot; in it.</source>
        <translation>在 Windows 电脑上，双击其中的“Install PyTorch”。</translation>
    </message>
    <message>
        <source>On a Linux computer, run: bash install.sh</source>
        <translation>在 Linux 电脑上，运行：bash install.sh</translation>
    </message>
    <message>
        <source>Use a stick that is formatted as exFAT or NTFS.</source>
        <translation>请使用 exFAT 或 NTFS 格式的 U 盘。</translation>
    </message>
    <message>
        <source>%1 has %2, and a FAT32 drive takes no file above 4 GB.</source>
        <translation>%1 有 %2，而 FAT32 格式的磁盘存不下超过 4 GB 的文件。</translation>
    </message>
    <message>
        <source>This drive is FAT32, which takes no file above 4 GB.</source>
        <translation>这个磁盘是 FAT32 格式，存不下超过 4 GB 的文件。</translation>
    </message>
    <message>
        <source>Fetch a Python to work out the dependencies with</source>
        <translation>下载一个用于计算依赖的 Python</translation>
    </message>
    <message>
        <source>Download %1 with Python %2 and all that it needs, for %3</source>
        <translation>为 %3 下载 %1、Python %2 及全部依赖</translation>
    </message>
    <message>
        <source>Download the installers of the driver or the Visual C++ runtime</source>
        <translation>下载显卡驱动或 Visual C++ 运行库的安装程序</translation>
    </message>
    <message>
        <source>Add Torch Setup itself, and the list of hashes</source>
        <translation>放入 Torch Setup 本身和校验清单</translation>
    </message>
    <message>
        <source>A bundle holds pip&apos;s wheels for every card of each computer, and no CUDA Toolkit.</source>
        <translation>离线包只包含适用于每台电脑所有显卡的 pip wheel，不包含 CUDA Toolkit。</translation>
    </message>
    <message>
        <source>Leave that option out.</source>
        <translation>请去掉该选项。</translation>
    </message>
    <message>
        <source>The bundle has no driver for %1.</source>
        <translation>离线包里没有 %1 的显卡驱动。</translation>
    </message>
    <message>
        <source>Install NVIDIA&apos;s driver, with administrator rights</source>
        <translation>安装 NVIDIA 显卡驱动（需要管理员权限）</translation>
    </message>
    <message>
        <source>While the driver is installed, the screen will flicker or go black for a moment. Save your work first. A restart may be needed afterwards.</source>
        <translation>安装驱动时，屏幕会闪烁或短暂变黑。请先保存好手头的工作。之后可能需要重启。</translation>
    </message>
    <message>
        <source>Install NVIDIA&apos;s driver from your distribution&apos;s packages, then restart.</source>
        <translation>请从发行版的软件源安装 NVIDIA 显卡驱动，然后重启。</translation>
    </message>
    <message>
        <source>Install the driver with this command, which may need the distribution&apos;s non-free packages, then restart:
%1</source>
        <translation>请用这条命令安装显卡驱动（可能需要启用发行版的非自由软件源），然后重启：
%1</translation>
    </message>
    <message>
        <source>Driver %1 is not newer than yours, %2, so it will not be installed.</source>
        <translation>驱动 %1 并不比你现有的 %2 新，因此不会安装。</translation>
    </message>
    <message>
        <source>Go on with the driver that you have.</source>
        <translation>请继续使用现有的驱动。</translation>
    </message>
    <message>
        <source>The driver is installed, and needs a restart before it works.</source>
        <translation>显卡驱动已安装，重启后才能生效。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s installer ended (code %1), but the new driver does not answer.</source>
        <translation>NVIDIA 的安装程序已结束（代码 %1），但新驱动没有响应。</translation>
    </message>
    <message>
        <source>Restart the computer and try again; pause your antivirus program if it fails again. To see NVIDIA&apos;s own message, run %1</source>
        <translation>请重启电脑后再试；如果再次失败，请暂停杀毒软件。要查看 NVIDIA 自己的提示，请运行 %1</translation>
    </message>
    <message>
        <source>These packages are left out: %1. PyTorch and the others are in place.</source>
        <translation>这些包没有装上：%1。PyTorch 和其他包都已就绪。</translation>
    </message>
    <message>
        <source>Check their names and versions, then add them with pip.</source>
        <translation>请检查包名和版本，再用 pip 添加。</translation>
    </message>
    <message>
        <source>The shortcut or the kernel could not be added.</source>
        <translation>无法添加快捷方式或内核。</translation>
    </message>
    <message>
        <source>No terminal could be opened.</source>
        <translation>无法打开终端。</translation>
    </message>
    <message>
        <source>Open one yourself, and run this script in it: %1</source>
        <translation>请自己打开一个终端，并在其中运行这个脚本：%1</translation>
    </message>
    <message>
        <source>The example did not run.</source>
        <translation>示例没有运行成功。</translation>
    </message>
    <message>
        <source>Install on that computer, or make a bundle for it.</source>
        <translation>请在那台电脑上安装，或为它制作离线包。</translation>
    </message>
    <message>
        <source>Installing for every account needs administrator rights.</source>
        <translation>为所有账户安装需要管理员权限。</translation>
    </message>
    <message>
        <source>Start Torch Setup with &quot;Run as administrator&quot;.</source>
        <translation>请用“以管理员身份运行”启动 Torch Setup。</translation>
    </message>
    <message>
        <source>No mirror was set: the environment has settings of its own, or there is no mirror to choose.</source>
        <translation>没有设置镜像源：该环境已有自己的设置，或没有可选的镜像源。</translation>
    </message>
    <message>
        <source>pip and conda in this environment now use: %1</source>
        <translation>这个环境中的 pip 和 conda 现在使用：%1</translation>
    </message>
    <message>
        <source>%1 does not hold all of Torch Setup for Windows.</source>
        <translation>%1 中没有完整的 Windows 版 Torch Setup。</translation>
    </message>
    <message>
        <source>This is conda&apos;s base environment. PyTorch here can break conda itself and clash with its NumPy; a new environment is safer.</source>
        <translation>这是 conda 的 base 环境。在这里安装 PyTorch 可能弄坏 conda 本身，也可能与其 NumPy 冲突；新建环境更稳妥。</translation>
    </message>
    <message>
        <source>This folder is in OneDrive, which would upload gigabytes and lock files. Choose another.</source>
        <translation>这个文件夹在 OneDrive 里，会上传数 GB 的内容并锁住文件。请换一个。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; cannot be the environment&apos;s name.</source>
        <translation>“%1”不能用作环境的名称。</translation>
    </message>
    <message>
        <source>Use English letters, digits and hyphens, and give either a name or a folder.</source>
        <translation>请使用英文字母、数字和连字符；名称和文件夹只能指定其一。</translation>
    </message>
    <message>
        <source>Use a plain folder, such as %1</source>
        <translation>请使用简单的文件夹，例如 %1</translation>
    </message>
    <message>
        <source>Check every file of the bundle</source>
        <translation>校验离线包的每个文件</translation>
    </message>
    <message>
        <source>Install Miniforge, just for you, in %1</source>
        <translation>把 Miniforge 安装到 %1（仅供你使用）</translation>
    </message>
    <message>
        <source>Create the conda environment &quot;%1&quot; with Python %2</source>
        <translation>创建 conda 环境“%1”（Python %2）</translation>
    </message>
    <message>
        <source>Install %1 with conda</source>
        <translation>用 conda 安装 %1</translation>
    </message>
    <message>
        <source>Check your files of %1</source>
        <translation>校验你提供的 %1 文件</translation>
    </message>
    <message>
        <source>Add %1 to envs_dirs in your .condarc</source>
        <translation>把 %1 加入 .condarc 的 envs_dirs</translation>
    </message>
    <message>
        <source>conda packages cannot go into a venv.</source>
        <translation>conda 包不能装进 venv。</translation>
    </message>
    <message>
        <source>Choose a conda environment.</source>
        <translation>请选择 conda 环境。</translation>
    </message>
    <message>
        <source>Torch Setup did not make %1, so it will not remove it.</source>
        <translation>%1 不是 Torch Setup 创建的，因此不会删除它。</translation>
    </message>
    <message>
        <source>Remove it with the program that made it, such as: conda env remove</source>
        <translation>请用创建它的程序来删除，例如：conda env remove</translation>
    </message>
    <message>
        <source>Put %1 back as it was before the last change</source>
        <translation>把 %1 恢复到上次改动之前的样子</translation>
    </message>
    <message>
        <source>conda could add the Toolkit here only by replacing %1.</source>
        <translation>conda 必须替换 %1 才能在这里添加 Toolkit。</translation>
    </message>
    <message>
        <source>This environment has Python %1, and that cannot be changed.</source>
        <translation>这个环境的 Python 是 %1，无法更改。</translation>
    </message>
    <message>
        <source>conda can install torch only into a new environment, since its changes could not be undone.</source>
        <translation>conda 的改动无法撤销，所以只能用它把 torch 装进新的环境。</translation>
    </message>
    <message>
        <source>Choose a new folder or name, or let pip install it.</source>
        <translation>请选择新的文件夹或名称，或改用 pip 安装。</translation>
    </message>
    <message>
        <source>It is the build that this environment has.</source>
        <translation>这是该环境现有的版本。</translation>
    </message>
    <message>
        <source>Packages will also be taken from these addresses, which the project names. Go on only if you trust them: %1</source>
        <translation>还会从项目指定的这些地址获取包。请确认可信后再继续：%1</translation>
    </message>
    <message>
        <source>Left out, since they come with Python or torch, or are not for pip: %1</source>
        <translation>以下内容已随 Python 或 torch 附带，或不能用 pip 安装，因此略过：%1</translation>
    </message>
    <message>
        <source>No source has the matching %1, so it is left out.</source>
        <translation>没有下载源提供配套的 %1，因此不安装它。</translation>
    </message>
    <message>
        <source>After %1, conda takes PyTorch from conda-forge, whose builds are its own: the version and its CUDA may be a little older.</source>
        <translation>%1 之后的版本，conda 从 conda-forge 获取 PyTorch。那是它自己编译的，版本和 CUDA 可能略旧一些。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s installer did not install the CUDA Toolkit (code %1).</source>
        <translation>NVIDIA 的安装程序没有装上 CUDA Toolkit（代码 %1）。</translation>
    </message>
    <message>
        <source>The usual causes are an antivirus program, the Visual Studio integration, and leftovers of another Toolkit or of NVIDIA FrameView, which Apps &amp; features can remove. The installer is kept as %1, and its log is in %2</source>
        <translation>常见原因有：杀毒软件拦截、Visual Studio 集成、其他 Toolkit 或 NVIDIA FrameView 的残留（可在“应用和功能”中卸载）。安装程序保留在 %1，日志在 %2</translation>
    </message>
    <message>
        <source>cuDNN could not be unpacked into %1.</source>
        <translation>无法把 cuDNN 解压到 %1。</translation>
    </message>
    <message>
        <source>Close the programs that use CUDA, check that the drive has room, and try again.</source>
        <translation>请关闭正在使用 CUDA 的程序，确认磁盘空间充足，然后重试。</translation>
    </message>
    <message>
        <source>Save your work and restart the computer when it suits you. Then run the same again.</source>
        <translation>请保存好工作，在方便时重启电脑，然后再执行一次同样的操作。</translation>
    </message>
    <message>
        <source>Install it yourself from %1, or use a conda environment, which brings its own.</source>
        <translation>请从 %1 自行安装，或改用自带运行库的 conda 环境。</translation>
    </message>
    <message>
        <source>The Visual C++ runtime is installed, and needs a restart.</source>
        <translation>Visual C++ 运行库已安装，需要重启。</translation>
    </message>
    <message>
        <source>The Visual C++ runtime could not be installed (code %1).</source>
        <translation>无法安装 Visual C++ 运行库（代码 %1）。</translation>
    </message>
    <message>
        <source>your files</source>
        <translation>你的文件</translation>
    </message>
    <message>
        <source>Or a card, by its name</source>
        <translation>或输入显卡型号</translation>
    </message>
    <message>
        <source>Make a bundle</source>
        <translation>制作离线包</translation>
    </message>
    <message>
        <source>One folder works for all these computers. Copy it to a USB stick or a share.</source>
        <translation>一个文件夹即可供这些电脑使用。把它复制到 U 盘或共享文件夹。</translation>
    </message>
    <message>
        <source>That computer&apos;s system</source>
        <translation>那台电脑的系统</translation>
    </message>
    <message>
        <source>&amp;Make the bundle</source>
        <translation>制作离线包(&amp;M)</translation>
    </message>
    <message>
        <source>An empty folder for the bundle</source>
        <translation>存放离线包的空文件夹</translation>
    </message>
    <message>
        <source>The folder of Torch Setup for Windows</source>
        <translation>Windows 版 Torch Setup 所在的文件夹</translation>
    </message>
    <message>
        <source>Include NVIDIA&apos;s driver for computers that need one</source>
        <translation>为需要的电脑附带 NVIDIA 显卡驱动</translation>
    </message>
    <message>
        <source>&amp;Clear</source>
        <translation>清空(&amp;C)</translation>
    </message>
    <message>
        <source>Add &amp;profiles...</source>
        <translation>添加配置文件(&amp;P)…</translation>
    </message>
    <message>
        <source>&amp;Add</source>
        <translation>添加(&amp;A)</translation>
    </message>
    <message>
        <source>Add each computer, by its saved profile or nvidia-smi output.</source>
        <translation>请用保存的配置文件或 nvidia-smi 输出添加每台电脑。</translation>
    </message>
    <message>
        <source>For: %1</source>
        <translation>适用于：%1</translation>
    </message>
    <message>
        <source>Let Jupyter Notebook use this environment</source>
        <translation>让 Jupyter Notebook 可以使用这个环境</translation>
    </message>
    <message>
        <source>&amp;Undo the last change</source>
        <translation>撤销上次改动(&amp;U)</translation>
    </message>
    <message>
        <source>Re&amp;set its mirrors</source>
        <translation>恢复镜像源设置(&amp;S)</translation>
    </message>
    <message>
        <source>Open %1</source>
        <translation>打开 %1</translation>
    </message>
    <message>
        <source>Its terminal is also in the Start menu, as &quot;PyTorch Terminal&quot;.</source>
        <translation>它的终端也在开始菜单里，名为“PyTorch Terminal”。</translation>
    </message>
    <message>
        <source>Training a small network...</source>
        <translation>正在训练一个小型网络…</translation>
    </message>
    <message>
        <source>Open a &amp;terminal</source>
        <translation>打开终端(&amp;T)</translation>
    </message>
    <message>
        <source>A restart is needed.</source>
        <translation>需要重启。</translation>
    </message>
    <message>
        <source>The NVIDIA card is not switched on.</source>
        <translation>NVIDIA 显卡没有启用。</translation>
    </message>
    <message>
        <source>Your driver is too old for PyTorch.</source>
        <translation>你的显卡驱动太旧，无法运行 PyTorch。</translation>
    </message>
    <message>
        <source>Torch Setup can install NVIDIA&apos;s driver %1. Windows will ask for permission.</source>
        <translation>Torch Setup 可以安装 NVIDIA 显卡驱动 %1。Windows 会请求你的许可。</translation>
    </message>
    <message>
        <source>&amp;Install the driver</source>
        <translation>安装显卡驱动(&amp;I)</translation>
    </message>
    <message>
        <source>Asking NVIDIA for the right driver...</source>
        <translation>正在向 NVIDIA 查询合适的驱动…</translation>
    </message>
    <message>
        <source>Checking NVIDIA&apos;s signature, then installing. This takes a few minutes, and cannot be stopped.</source>
        <translation>正在校验 NVIDIA 的签名并安装。这需要几分钟，中途无法停止。</translation>
    </message>
    <message>
        <source>Save your work and restart the computer when it suits you. Torch Setup then opens again and continues from here.</source>
        <translation>请保存好工作，在方便时重启电脑。之后 Torch Setup 会自动打开，从这里继续。</translation>
    </message>
    <message>
        <source>&amp;Open NVIDIA&apos;s page</source>
        <translation>打开 NVIDIA 官网(&amp;O)</translation>
    </message>
    <message>
        <source>Install a &amp;downloaded driver...</source>
        <translation>安装已下载的驱动(&amp;D)…</translation>
    </message>
    <message>
        <source>&amp;Update the driver</source>
        <translation>更新显卡驱动(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Go on without it</source>
        <translation>不安装，继续(&amp;G)</translation>
    </message>
    <message>
        <source>Looking for Pythons...</source>
        <translation>正在查找 Python…</translation>
    </message>
    <message>
        <source>Your Downloads folder has a PyTorch that fits: %1</source>
        <translation>你的“下载”文件夹里有合适的 PyTorch：%1</translation>
    </message>
    <message>
        <source>Using your files: %1</source>
        <translation>使用你的文件：%1</translation>
    </message>
    <message>
        <source>&amp;Use it</source>
        <translation>使用它(&amp;U)</translation>
    </message>
    <message>
        <source>Do not &amp;use them</source>
        <translation>不使用(&amp;U)</translation>
    </message>
    <message>
        <source>Let pip and conda use the fastest mirrors in this environment</source>
        <translation>把最快的镜像源设为这个环境中 pip 和 conda 的默认源</translation>
    </message>
    <message>
        <source>Use no network</source>
        <translation>不使用网络</translation>
    </message>
    <message>
        <source>Install for every account on this computer</source>
        <translation>为这台电脑的所有账户安装</translation>
    </message>
    <message>
        <source>A folder to leave this computer&apos;s result in, if any</source>
        <translation>存放本机结果的文件夹（可不填）</translation>
    </message>
    <message>
        <source>Let &quot;conda activate&quot; find it by name (adds a line to your .condarc)</source>
        <translation>让“conda activate”按名称找到它（会在 .condarc 中添加一行）</translation>
    </message>
    <message>
        <source>Also install Miniforge, for the conda commands in tutorials</source>
        <translation>同时安装 Miniforge，以便使用教程里的 conda 命令</translation>
    </message>
    <message>
        <source>A new environment (recommended)</source>
        <translation>新建环境（推荐）</translation>
    </message>
    <message>
        <source>A new venv from %1</source>
        <translation>用 %1 新建 venv</translation>
    </message>
    <message>
        <source>Into %1</source>
        <translation>装进 %1</translation>
    </message>
    <message>
        <source>Download: about %1</source>
        <translation>下载量：约 %1</translation>
    </message>
    <message>
        <source>This environment already has all of that, and PyTorch works. Nothing will be changed.</source>
        <translation>这个环境已经具备所需的一切，PyTorch 也能正常工作，不会做任何改动。</translation>
    </message>
    <message>
        <source>Copy &amp;links for a download manager</source>
        <translation>复制链接给下载工具(&amp;L)</translation>
    </message>
    <message>
        <source>Without a network</source>
        <translation>离线安装</translation>
    </message>
    <message>
        <source>A bundle is a folder with everything in it, made on a computer that has a network.</source>
        <translation>离线包是一个装有全部所需文件的文件夹，在有网络的电脑上制作。</translation>
    </message>
    <message>
        <source>The bundle&apos;s folder</source>
        <translation>离线包所在的文件夹</translation>
    </message>
    <message>
        <source>It picks the build for this computer, and checks every file first.</source>
        <translation>它会为这台电脑挑选版本，并先校验每个文件。</translation>
    </message>
    <message>
        <source>&amp;Choose files...</source>
        <translation>选择文件(&amp;C)…</translation>
    </message>
    <message>
        <source>On the computer with no network, save its profile first, and bring that file here.</source>
        <translation>先在没有网络的电脑上保存配置文件，再把它带到这里。</translation>
    </message>
    <message>
        <source>Save this computer&apos;s &amp;profile...</source>
        <translation>保存本机配置文件(&amp;P)…</translation>
    </message>
    <message>
        <source>Merge a lab&apos;s resul&amp;ts...</source>
        <translation>汇总机房结果(&amp;T)…</translation>
    </message>
    <message>
        <source>No file is chosen yet.</source>
        <translation>还没有选择文件。</translation>
    </message>
    <message>
        <source>The profile is saved as %1</source>
        <translation>配置文件已保存为 %1</translation>
    </message>
    <message>
        <source>&amp;Install from a bundle</source>
        <translation>从离线包安装(&amp;I)</translation>
    </message>
    <message>
        <source>Install from &amp;files that I have</source>
        <translation>从已有的文件安装(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Make a bundle for other computers</source>
        <translation>为其他电脑制作离线包(&amp;M)</translation>
    </message>
    <message>
        <source>Package names, or a pip or conda line from a tutorial</source>
        <translation>包名，或教程里的一行 pip / conda 命令</translation>
    </message>
    <message>
        <source>What will you run? You can leave this empty.</source>
        <translation>你要运行什么？可以不填。</translation>
    </message>
    <message>
        <source>Fol&amp;der...</source>
        <translation>文件夹(&amp;D)…</translation>
    </message>
    <message>
        <source>Fi&amp;le...</source>
        <translation>文件(&amp;L)…</translation>
    </message>
    <message>
        <source>A starter set: Jupyter Notebook, matplotlib and pandas</source>
        <translation>入门套装：Jupyter Notebook、matplotlib 和 pandas</translation>
    </message>
    <message>
        <source>Also cuDNN, NVIDIA&apos;s neural network library</source>
        <translation>同时安装 cuDNN（NVIDIA 的神经网络库）</translation>
    </message>
    <message>
        <source>Install it for the whole PC with NVIDIA&apos;s installer, as tutorials do</source>
        <translation>像教程那样，用 NVIDIA 的安装程序为整台电脑安装</translation>
    </message>
    <message>
        <source>With its Visual Studio integration</source>
        <translation>包含 Visual Studio 集成</translation>
    </message>
    <message>
        <source>A cuDNN zip that you already have, if any</source>
        <translation>你已有的 cuDNN 压缩包（可不填）</translation>
    </message>
    <message>
        <source>Choose...</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Adds the CUDA Toolkit, with the nvcc compiler. PyTorch itself does not need it.</source>
        <translation>添加带 nvcc 编译器的 CUDA Toolkit。PyTorch 本身不需要它。</translation>
    </message>
    <message>
        <source>CUDA&apos;s licence</source>
        <translation>CUDA 许可条款</translation>
    </message>
    <message>
        <source>cuDNN&apos;s licence</source>
        <translation>cuDNN 许可条款</translation>
    </message>
    <message>
        <source>I compile CUDA code or extensions</source>
        <translation>我要编译 CUDA 代码或扩展</translation>
    </message>
    <message>
        <source>An earlier set-up was not finished. What it downloaded is kept.</source>
        <translation>上次的安装没有完成，已下载的内容都还在。</translation>
    </message>
    <message>
        <source>&amp;Go on with it</source>
        <translation>继续安装(&amp;G)</translation>
    </message>
    <message>
        <source>Work with&amp;out a network</source>
        <translation>离线安装(&amp;O)</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详细信息</translation>
    </message>
    <message>
        <source>Offline</source>
        <translation>离线</translation>
    </message>
    <message>
        <source>Bundle</source>
        <translation>离线包</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>Making the bundle</source>
        <translation>正在制作离线包</translation>
    </message>
    <message>
        <source>Installing</source>
        <translation>正在安装</translation>
    </message>
    <message>
        <source>The bundle is ready.</source>
        <translation>离线包已制作完成。</translation>
    </message>
    <message>
        <source>%1 lists no packages.</source>
        <translation>%1 中没有列出任何包。</translation>
    </message>
    <message>
        <source>Repair PyTorch</source>
        <translation>修复 PyTorch</translation>
    </message>
    <message>
        <source>The environment is kept. Deal with the cause below, then check it again.</source>
        <translation>环境已保留。请先解决下面的问题，再重新检查。</translation>
    </message>
    <message>
        <source>Check &amp;again, and repair</source>
        <translation>重新检查并修复(&amp;A)</translation>
    </message>
    <message>
        <source>%1 could not be downloaded.</source>
        <translation>无法下载 %1。</translation>
    </message>
    <message>
        <source>No download source could be reached.</source>
        <translation>连不上任何下载源。</translation>
    </message>
    <message>
        <source>conda and venv each make environments. pip installs packages into one.</source>
        <translation>conda 和 venv 都用来创建环境，pip 用来往里面安装包。</translation>
    </message>
    <message>
        <source>Python&apos;s package files: wheels (.whl) or conda&apos;s. You can also drop them here.</source>
        <translation>Python 的安装包文件：wheel（.whl）或 conda 包。也可以直接拖进这个窗口。</translation>
    </message>
    <message>
        <source>One GFLOPS is a billion calculations a second.</source>
        <translation>1 GFLOPS 即每秒十亿次运算。</translation>
    </message>
    <message>
        <source>PyTorch comes in many builds, each made for certain cards, drivers and Pythons.</source>
        <translation>PyTorch 有很多版本，每个都只适用于特定的显卡、驱动和 Python。</translation>
    </message>
    <message>
        <source>C&amp;lose</source>
        <translation>关闭(&amp;L)</translation>
    </message>
    <message>
        <source>GPU %1 is %2, which a CUDA build cannot use. This computer has another that it can.</source>
        <translation>%1 号显卡是 %2，CUDA 版本无法使用它。本机另有一块可用的显卡。</translation>
    </message>
    <message>
        <source>The card that was chosen for this environment is not in this computer, so every card is checked.</source>
        <translation>为此环境选定的显卡不在本机上，因此检查所有显卡。</translation>
    </message>
    <message>
        <source>%1 is saved as UTF-16, which pip cannot read.</source>
        <translation>%1 的编码是 UTF-16，pip 无法读取。</translation>
    </message>
    <message>
        <source>Save it again as UTF-8.</source>
        <translation>请另存为 UTF-8 编码。</translation>
    </message>
    <message>
        <source>An earlier change to %1 was cut off.</source>
        <translation>之前对 %1 的更改被中断了。</translation>
    </message>
    <message>
        <source>Run Repair, which first puts the environment back as it was.</source>
        <translation>请运行“修复”，它会先把环境恢复原状。</translation>
    </message>
    <message>
        <source>The environment stays as it is now.</source>
        <translation>环境保持现状。</translation>
    </message>
    <message>
        <source>Some files that were edited or added by hand were replaced. They are kept in %1</source>
        <translation>有些手动修改或添加的文件需要让位，已保存在 %1</translation>
    </message>
    <message>
        <source>Installing in %1 would make paths of %2 characters, and Windows allows 259.</source>
        <translation>安装到 %1 会产生长达 %2 个字符的路径，而 Windows 最多允许 259 个。</translation>
    </message>
    <message>
        <source>Use a shorter folder, such as %1</source>
        <translation>请换一个较短的文件夹，例如 %1</translation>
    </message>
    <message>
        <source>Clear what an interrupted install left in %1; your own files stay</source>
        <translation>清理中断的安装在 %1 留下的内容；你自己的文件会保留</translation>
    </message>
    <message>
        <source>The change that was cut off can no longer be undone.</source>
        <translation>被中断的更改已无法撤销。</translation>
    </message>
    <message>
        <source>Nothing was undone. Use Repair if the environment does not work.</source>
        <translation>没有撤销任何内容。如果环境不能用，请使用“修复”。</translation>
    </message>
    <message>
        <source>Undoing the install would also delete the packages that were added since: %1</source>
        <translation>撤销安装会连同之后添加的这些包一起删除：%1</translation>
    </message>
    <message>
        <source>To delete the environment with them, remove it.</source>
        <translation>如果要连同它们一起删除，请移除该环境。</translation>
    </message>
    <message>
        <source>The packages in %1 have changed since they were checked, so nothing was changed.</source>
        <translation>%1 中的包在检查之后发生了变化，因此没有做任何更改。</translation>
    </message>
    <message>
        <source>Start again, so that the plan fits what is there now. What was downloaded is kept.</source>
        <translation>请重新开始，让计划符合现在的情况。已下载的内容会保留。</translation>
    </message>
    <message>
        <source>The old copy of %1 is gone, so the change cannot be undone.</source>
        <translation>%1 的旧副本已不存在，因此无法撤销此更改。</translation>
    </message>
    <message>
        <source>%1 has been edited since the change, and undoing it would lose that.</source>
        <translation>%1 在更改之后被编辑过，撤销会丢失这些编辑。</translation>
    </message>
    <message>
        <source>%1 was installed since the change, and needs the %2 that it brought.</source>
        <translation>%1 是更改之后安装的，它需要该更改带来的 %2。</translation>
    </message>
    <message>
        <source>%1 also holds files that are not on Torch Setup&apos;s list, which are kept.</source>
        <translation>%1 中还有不在 Torch Setup 清单上的文件，已予保留。</translation>
    </message>
    <message>
        <source>--base-python goes only with a venv.</source>
        <translation>--base-python 只能与 venv 一起使用。</translation>
    </message>
    <message>
        <source>Torch Setup stopped because of a bug of its own.</source>
        <translation>Torch Setup 自身出了错，已停止。</translation>
    </message>
    <message>
        <source>Torch Setup&apos;s list of PyTorch builds is damaged.</source>
        <translation>Torch Setup 的 PyTorch 版本列表已损坏。</translation>
    </message>
    <message>
        <source>Install Torch Setup again.</source>
        <translation>请重新安装 Torch Setup。</translation>
    </message>
    <message>
        <source>nvcc %1 cannot build extensions for this torch. Let Repair add the matching Toolkit.</source>
        <translation>nvcc %1 无法为这个 torch 编译扩展。请用“修复”添加匹配的 Toolkit。</translation>
    </message>
    <message>
        <source>Name a 64-bit Python for the venv.</source>
        <translation>为 venv 指定一个 64 位 Python。</translation>
    </message>
    <message>
        <source>Use a conda environment, which brings its own Python.</source>
        <translation>使用 conda 环境，它自带 Python。</translation>
    </message>
    <message>
        <source>Choose the folder in which the installs left their results.</source>
        <translation>请选择安装时存放结果的那个文件夹。</translation>
    </message>
    <message>
        <source>Unpack its portable zip, and name that folder.</source>
        <translation>请解压它的便携版压缩包，并指定那个文件夹。</translation>
    </message>
    <message>
        <source>Save the profile again, with Torch Setup on that computer.</source>
        <translation>请在那台电脑上用 Torch Setup 重新保存配置信息。</translation>
    </message>
    <message>
        <source>Download its zip for Windows from %1, and give that file to Torch Setup.</source>
        <translation>请从 %1 下载 Windows 版的压缩包，再把该文件交给 Torch Setup。</translation>
    </message>
    <message>
        <source>On %1, choose &quot;%2&quot; and download its driver. Then give that file to Torch Setup.</source>
        <translation>请在 %1 选择“%2”并下载驱动，再把该文件交给 Torch Setup。</translation>
    </message>
    <message>
        <source>A driver is installed only for this computer&apos;s own card, not for a saved profile.</source>
        <translation>只能为本机的显卡安装驱动，不能按保存的配置信息安装。</translation>
    </message>
    <message>
        <source>For &quot;conda activate %1&quot; to find it, add that folder to conda&apos;s envs_dirs.</source>
        <translation>要让“conda activate %1”找到它，请把该文件夹加入 conda 的 envs_dirs。</translation>
    </message>
    <message>
        <source>Use a venv, made from a Python that you have.</source>
        <translation>使用 venv，由你已有的 Python 创建。</translation>
    </message>
    <message>
        <source>Name a conda channel.</source>
        <translation>指定一个 conda 频道。</translation>
    </message>
    <message>
        <source>Put micromamba on PATH.</source>
        <translation>把 micromamba 加入 PATH。</translation>
    </message>
    <message>
        <source>It is a CPU build, and would leave your GPU unused.</source>
        <translation>它是 CPU 版本，用不上你的显卡。</translation>
    </message>
    <message>
        <source>A pip install or conda install line, which is only read, and never run.</source>
        <translation>一行 pip install 或 conda install 命令；只读取，绝不执行。</translation>
    </message>
    <message>
        <source>Update the NVIDIA driver to %1 or newer.</source>
        <translation>把 NVIDIA 显卡驱动更新到 %1 或更高版本。</translation>
    </message>
    <message>
        <source>Use only %1.</source>
        <translation>只使用 %1。</translation>
    </message>
    <message>
        <source>Do without the GPU, with the CPU build.</source>
        <translation>不使用显卡，改用 CPU 版。</translation>
    </message>
    <message>
        <source>Let Torch Setup install the driver.</source>
        <translation>让 Torch Setup 安装显卡驱动。</translation>
    </message>
    <message>
        <source>%1 can use PyTorch&apos;s Intel GPU build, which is untested by us.</source>
        <translation>%1 可以使用 PyTorch 的 Intel 显卡版，但未经我们测试。</translation>
    </message>
    <message>
        <source>Choose that build.</source>
        <translation>选择这个版本。</translation>
    </message>
    <message>
        <source>Name a source, or a folder that has its files.</source>
        <translation>指定一个下载源，或存有其文件的文件夹。</translation>
    </message>
    <message>
        <source>Take back the mirrors that Torch Setup set</source>
        <translation>撤销 Torch Setup 设置的镜像</translation>
    </message>
    <message>
        <source>Take back the change that was cut off, and then check again</source>
        <translation>撤销被中断的更改，然后重新检查</translation>
    </message>
    <message>
        <source>Use NVIDIA&apos;s own installer.</source>
        <translation>使用 NVIDIA 自己的安装程序。</translation>
    </message>
    <message>
        <source>The plan has changed.</source>
        <translation>计划有变。</translation>
    </message>
    <message>
        <source>Already on this computer: %1</source>
        <translation>本机已有：%1</translation>
    </message>
    <message>
        <source>%1 (%2 so far)</source>
        <translation>%1（已用时 %2）</translation>
    </message>
    <message>
        <source>This environment was moved or copied, and pip or other commands still name the old folder. Repair fixes that.</source>
        <translation>这个环境被移动或复制过，pip 等命令仍指向原来的文件夹。“修复”可以改正。</translation>
    </message>
    <message>
        <source>Torch Setup installed torch %1, and %2 has since replaced it with %3.</source>
        <translation>Torch Setup 安装的是 torch %1，之后 %2 把它换成了 %3。</translation>
    </message>
    <message>
        <source>another program</source>
        <translation>其他程序</translation>
    </message>
    <message>
        <source>Install again from a wheel: %1</source>
        <translation>用 wheel 重新安装：%1</translation>
    </message>
    <message>
        <source>The packages that are needed could not be worked out.</source>
        <translation>无法确定需要哪些包。</translation>
    </message>
    <message>
        <source>The downloaded packages could not be installed.</source>
        <translation>无法安装已下载的包。</translation>
    </message>
    <message>
        <source>%1 was not found on the package index, in any version that fits.</source>
        <translation>软件源中没有找到 %1 的合适版本。</translation>
    </message>
    <message>
        <source>%1 has no wheel for this Python and this system.</source>
        <translation>%1 没有适用于这个 Python 和这个系统的 wheel。</translation>
    </message>
    <message>
        <source>The packages need versions that cannot be installed together: %1</source>
        <translation>这些包要求的版本互相冲突：%1</translation>
    </message>
    <message>
        <source>Check the package&apos;s name and version, or choose another index.</source>
        <translation>请检查包的名称和版本，或换一个软件源。</translation>
    </message>
    <message>
        <source>Working out which packages are needed</source>
        <translation>正在确定需要哪些包</translation>
    </message>
    <message>
        <source>Building %1 from its source code</source>
        <translation>正在从源代码编译 %1</translation>
    </message>
    <message>
        <source>Unpacking %1</source>
        <translation>正在解压 %1</translation>
    </message>
    <message>
        <source>This environment has no pip, and none could be downloaded.</source>
        <translation>这个环境没有 pip，也无法下载到 pip。</translation>
    </message>
    <message>
        <source>pip %1 is too old to say what it would install, and no newer one was found for Python %2.</source>
        <translation>pip %1 太旧，无法列出将要安装的包，也没有找到适用于 Python %2 的更新版本。</translation>
    </message>
    <message>
        <source>Install with uv.</source>
        <translation>改用 uv 安装。</translation>
    </message>
    <message>
        <source>What solves and unpacks the wheels: uv (the default) or pip.</source>
        <translation>用什么解析和解压 wheel：uv（默认）或 pip。</translation>
    </message>
    <message>
        <source>A further index, which is asked beside that one. Repeatable.</source>
        <translation>同时查询的其他软件源。可重复。</translation>
    </message>
    <message>
        <source>Checking the bundle</source>
        <translation>正在校验离线包</translation>
    </message>
    <message>
        <source>Point pip and the other commands at this folder</source>
        <translation>让 pip 等命令指向这个文件夹</translation>
    </message>
    <message>
        <source>Checking that PyTorch computes</source>
        <translation>正在验证 PyTorch</translation>
    </message>
    <message>
        <source>Install torch with conda, not from a wheel</source>
        <translation>用 conda 而不是 wheel 安装 torch</translation>
    </message>
    <message>
        <source>Further indexes:</source>
        <translation>其他软件源：</translation>
    </message>
    <message>
        <source>Addresses to ask as well, such as your lab&apos;s own</source>
        <translation>需要同时查询的地址，例如实验室自己的源</translation>
    </message>
    <message>
        <source>Packages:</source>
        <translation>包：</translation>
    </message>
    <message>
        <source>The project&apos;s optional parts: %1</source>
        <translation>项目的可选部分：%1</translation>
    </message>
    <message>
        <source>Repair can add what is missing.</source>
        <translation>“修复”可以补上缺少的包。</translation>
    </message>
    <message>
        <source>The project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>%1 needs %2, which is not installed.</source>
        <translation>%1 需要 %2，但它尚未安装。</translation>
    </message>
    <message>
        <source>%1 needs %2, but %3 is installed.</source>
        <translation>%1 需要 %2，但已安装的是 %3。</translation>
    </message>
    <message>
        <source>The package in %1 is not installed.</source>
        <translation>%1 中的包尚未安装。</translation>
    </message>
    <message>
        <source>The project is ready.</source>
        <translation>项目已就绪。</translation>
    </message>
    <message>
        <source>The project is not fully set up.</source>
        <translation>项目的部分依赖未装好。</translation>
    </message>
    <message>
        <source>%1 is not installed, and it is not known which package provides it.</source>
        <translation>%1 尚未安装，也不知道它由哪个包提供。</translation>
    </message>
    <message>
        <source>%1 is not installed. The package %2 provides it.</source>
        <translation>%1 尚未安装。它由 %2 这个包提供。</translation>
    </message>
    <message>
        <source>%1 cannot be imported: %2</source>
        <translation>无法导入 %1：%2</translation>
    </message>
    <message>
        <source>The modules that the project uses can be imported (%1).</source>
        <translation>项目用到的模块都能导入（%1 个）。</translation>
    </message>
    <message>
        <source>The installed packages agree with each other.</source>
        <translation>已安装的包互相兼容。</translation>
    </message>
    <message>
        <source>The project&apos;s own code is not in the bundle. Take its folder along, and name it there too.</source>
        <translation>离线包不含项目自己的代码。请把项目文件夹一并带上，安装时再次指定它。</translation>
    </message>
    <message>
        <source>This build and Python are chosen because the other packages fit them better than %1.</source>
        <translation>选择这个版本和 Python，是因为其他包与它们比与 %1 更匹配。</translation>
    </message>
    <message>
        <source>In this environment, loading a model file can run any code that is in it. Load only files from people whom you trust.</source>
        <translation>在这个环境中，加载模型文件可能执行其中的任意代码。请只加载可信来源的文件。</translation>
    </message>
    <message>
        <source>Or allow such files in this whole environment, where a stranger&apos;s model file can then run any code.</source>
        <translation>或者在整个环境中允许这类文件；这样一来，来路不明的模型文件就能执行任意代码。</translation>
    </message>
    <message>
        <source>These have no wheel for this system, and need a C++ compiler: %1.</source>
        <translation>这些包没有适用于此系统的 wheel，需要 C++ 编译器：%1。</translation>
    </message>
    <message>
        <source>This computer has one.</source>
        <translation>这台电脑已有编译器。</translation>
    </message>
    <message>
        <source>Install Microsoft&apos;s C++ Build Tools first: %1</source>
        <translation>请先安装微软的 C++ 生成工具：%1</translation>
    </message>
    <message>
        <source>Install g++ from your distribution first.</source>
        <translation>请先用系统的包管理器安装 g++。</translation>
    </message>
    <message>
        <source>These are compiled for the GPU, which needs the CUDA Toolkit: %1.</source>
        <translation>这些包要为显卡编译，需要 CUDA Toolkit：%1。</translation>
    </message>
    <message>
        <source>Add the CUDA Toolkit.</source>
        <translation>添加 CUDA Toolkit。</translation>
    </message>
    <message>
        <source>These are downloaded with git, so what they need is not known yet: %1</source>
        <translation>这些包要用 git 获取，所以还不知道它们需要什么：%1</translation>
    </message>
    <message>
        <source>built from source</source>
        <translation>从源码编译</translation>
    </message>
    <message>
        <source>from the project&apos;s folder</source>
        <translation>来自项目文件夹</translation>
    </message>
    <message>
        <source>from conda</source>
        <translation>来自 conda</translation>
    </message>
    <message>
        <source>needs a compiler</source>
        <translation>需要编译器</translation>
    </message>
    <message>
        <source>needs the CUDA Toolkit</source>
        <translation>需要 CUDA Toolkit</translation>
    </message>
    <message>
        <source>needs git</source>
        <translation>需要 git</translation>
    </message>
    <message>
        <source>Read from the project: %1</source>
        <translation>已读取项目中的：%1</translation>
    </message>
    <message>
        <source>These entries of the project are not followed: %1</source>
        <translation>项目中的这些条目不会被采用：%1</translation>
    </message>
    <message>
        <source>The code also seems to need these packages: %1.</source>
        <translation>代码还用到以下依赖：%1。</translation>
    </message>
    <message>
        <source>Each can be left out.</source>
        <translation>每一项都可以不装。</translation>
    </message>
    <message>
        <source>The project imports these, and it is not known which packages provide them. If the check at the end finds them missing, add their packages by name: %1</source>
        <translation>项目导入了这些模块，但不知道它们由哪些包提供。如果最后的检查发现缺少它们，请按包名添加：%1</translation>
    </message>
    <message>
        <source>%1 cannot be installed.</source>
        <translation>无法安装 %1。</translation>
    </message>
    <message>
        <source>Did you mean %1?</source>
        <translation>你要的是 %1 吗？</translation>
    </message>
    <message>
        <source>%1 needs %2, and would get %3.</source>
        <translation>%1 需要 %2，却会得到 %3。</translation>
    </message>
    <message>
        <source>The versions are those of %1.</source>
        <translation>使用 %1 时的版本。</translation>
    </message>
    <message>
        <source>These had to be newer, for this computer or for each other: %1</source>
        <translation>为了适合这台电脑或彼此兼容，这些只能用较新的版本：%1</translation>
    </message>
    <message>
        <source>This would break packages that are installed. A new environment would keep them working.</source>
        <translation>这会破坏已安装的包。改用新环境就不会影响它们。</translation>
    </message>
    <message>
        <source>These installed packages will be replaced: %1</source>
        <translation>这些已安装的包将被替换：%1</translation>
    </message>
    <message>
        <source>%1 is known to need %2, so it may not work with this PyTorch.</source>
        <translation>已知 %1 需要 %2，所以它可能无法配合这个 PyTorch 使用。</translation>
    </message>
    <message>
        <source>The package in %1 could not be built.</source>
        <translation>无法编译 %1 中的包。</translation>
    </message>
    <message>
        <source>%1 has none of the hashes that the project allows for it.</source>
        <translation>%1 的哈希值不在项目允许的范围内。</translation>
    </message>
    <message>
        <source>%1 is not on this computer.</source>
        <translation>这台电脑上没有 %1。</translation>
    </message>
    <message>
        <source>That folder has no setup.py or pyproject.toml.</source>
        <translation>该文件夹中没有 setup.py 或 pyproject.toml。</translation>
    </message>
    <message>
        <source>It is not in the project&apos;s workspace.</source>
        <translation>它不在项目的工作区中。</translation>
    </message>
    <message>
        <source>%1 is included through more than %2 other files.</source>
        <translation>%1 经过了超过 %2 层文件的引用。</translation>
    </message>
    <message>
        <source>List the packages in fewer files.</source>
        <translation>请用更少的文件列出这些包。</translation>
    </message>
    <message>
        <source>The project has no optional part &quot;%1&quot;.</source>
        <translation>项目没有名为“%1”的可选部分。</translation>
    </message>
    <message>
        <source>It has: %1</source>
        <translation>现有的是：%1</translation>
    </message>
    <message>
        <source>An optional part of the project. Repeatable.</source>
        <translation>项目的一个可选部分。可重复。</translation>
    </message>
    <message>
        <source>Leave out something that was only guessed. Repeatable.</source>
        <translation>不安装某个只是推测出来的项。可重复。</translation>
    </message>
    <message>
        <source>Let torch.load run the code in model files, as it did before PyTorch 2.6.</source>
        <translation>允许 torch.load 执行模型文件中的代码，与 PyTorch 2.6 之前相同。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a date.</source>
        <translation>“%1”不是日期。</translation>
    </message>
    <message>
        <source>Write the year, the month and the day, as in 2021-06-01.</source>
        <translation>请写出年、月、日，例如 2021-06-01。</translation>
    </message>
    <message>
        <source>conda could add that here only by replacing %1.</source>
        <translation>conda 只有替换 %1 才能把它装到这里。</translation>
    </message>
    <message>
        <source>Install %1 from conda-forge</source>
        <translation>从 conda-forge 安装 %1</translation>
    </message>
    <message>
        <source>Install the project itself, so that your edits take effect at once</source>
        <translation>安装项目本身，你的修改会立即生效</translation>
    </message>
    <message>
        <source>Build and install %1</source>
        <translation>编译并安装 %1</translation>
    </message>
    <message>
        <source>Let torch.load run the code in model files, in this environment</source>
        <translation>在这个环境中允许 torch.load 执行模型文件中的代码</translation>
    </message>
    <message>
        <source>PyTorch is installed, and is kept. Install into the same folder again to add the rest.</source>
        <translation>PyTorch 已装好并会保留。再次安装到同一文件夹即可补上其余部分。</translation>
    </message>
    <message>
        <source>Checking the other packages</source>
        <translation>正在检查其他包</translation>
    </message>
    <message>
        <source>Check that the project&apos;s imports work</source>
        <translation>检查项目的导入是否正常</translation>
    </message>
    <message>
        <source>Check that the packages agree with each other</source>
        <translation>检查各个包是否互相兼容</translation>
    </message>
    <message>
        <source>For several, drop them on the window together, or put | between them.</source>
        <translation>如有多个，请一起拖进窗口，或用 | 分隔。</translation>
    </message>
    <message>
        <source>For older code</source>
        <translation>运行旧代码</translation>
    </message>
    <message>
        <source>Take the versions of a day, such as 2021-06-01</source>
        <translation>使用某一天的版本，例如 2021-06-01</translation>
    </message>
    <message>
        <source>Let torch.load run the code in model files (only for files that you trust)</source>
        <translation>允许 torch.load 执行模型文件中的代码（仅用于可信的文件）</translation>
    </message>
    <message>
        <source>Optional parts of the project:</source>
        <translation>项目的可选部分：</translation>
    </message>
    <message>
        <source>Add %1</source>
        <translation>添加 %1</translation>
    </message>
    <message>
        <source>PyTorch was tested by computing with it, and the project&apos;s packages by importing them.</source>
        <translation>已通过实际计算测试了 PyTorch，并通过导入测试了项目的依赖包。</translation>
    </message>
    <message>
        <source>PyTorch works. Below is what your project still lacks.</source>
        <translation>PyTorch 正常。下面是你的项目还缺少的内容。</translation>
    </message>
    <message>
        <source>Packages</source>
        <translation>包</translation>
    </message>
    <message>
        <source>Every package that will be installed</source>
        <translation>将要安装的所有包</translation>
    </message>
    <message>
        <source>To check a project in it too, give that project:</source>
        <translation>如果还要检查其中的项目，请指定该项目：</translation>
    </message>
    <message>
        <source>The program %1 is needed too. Install it yourself, since Torch Setup can add it only to a conda environment, and not from a bundle.</source>
        <translation>还需要程序 %1。请自行安装：Torch Setup 只能把它装进 conda 环境，而且不能从离线包安装。</translation>
    </message>
    <message>
        <source>The project lists no packages and imports none. Check that it is the right folder.</source>
        <translation>项目没有列出任何包，也没有导入任何包。请检查文件夹是否选对了。</translation>
    </message>
    <message>
        <source>Read saved output of nvidia-smi or collect_env, or nvcuda64.dll, and probe nothing. Repeatable.</source>
        <translation>读取保存下来的 nvidia-smi 或 collect_env 输出，或 nvcuda64.dll，不做任何探测。可重复。</translation>
    </message>
    <message>
        <source>To fix it, run: %1</source>
        <translation>要修复它，请运行：%1</translation>
    </message>
    <message>
        <source>A check of the environment that the error names may find the cause.</source>
        <translation>检查一下报错中提到的那个环境，可以了解更多。</translation>
    </message>
    <message>
        <source>%1 works with torch.</source>
        <translation>%1 能与 torch 配合使用。</translation>
    </message>
    <message>
        <source>%1 loads. Its GPU code was not tried.</source>
        <translation>%1 能够加载。它的 GPU 代码未经测试。</translation>
    </message>
    <message>
        <source>%1 does not work with this PyTorch: %2</source>
        <translation>%1 不能与这个 PyTorch 配合使用：%2</translation>
    </message>
    <message>
        <source>There is more than one Python in %1.</source>
        <translation>%1 中有不止一个 Python。</translation>
    </message>
    <message>
        <source>Choose %1 or %2.</source>
        <translation>请选择 %1 或 %2。</translation>
    </message>
    <message>
        <source>Let Torch Setup install Microsoft&apos;s C++ Build Tools.</source>
        <translation>让 Torch Setup 安装微软的 C++ 生成工具。</translation>
    </message>
    <message>
        <source>The Build Tools take about %1 on the system&apos;s drive. By going on, you accept Microsoft&apos;s licence terms: %2</source>
        <translation>生成工具约占系统盘 %1。继续即表示你接受微软的许可条款：%2</translation>
    </message>
    <message>
        <source>%1 replaces %2, to match this PyTorch and this system.</source>
        <translation>为配合这个 PyTorch 和这个系统，改用 %1 代替 %2。</translation>
    </message>
    <message>
        <source>Only the CPU build of %1 is available here, so it will not use your GPU.</source>
        <translation>这里只能装到 %1 的 CPU 版，所以它不会使用你的显卡。</translation>
    </message>
    <message>
        <source>%1 comes from %2, who is not its maker: %3</source>
        <translation>%1 来自 %2，并非其官方作者：%3</translation>
    </message>
    <message>
        <source>The wheel of %1 comes from its maker&apos;s page, which was not read.</source>
        <translation>%1 的 wheel 来自其官方页面，该页面尚未读取。</translation>
    </message>
    <message>
        <source>The package will be built on this computer, which can take an hour.</source>
        <translation>它将在这台电脑上编译，可能需要一个小时。</translation>
    </message>
    <message>
        <source>Its makers offer only an older %1.</source>
        <translation>官方只提供较旧版本的 %1。</translation>
    </message>
    <message>
        <source>The download site of %1 could not be reached.</source>
        <translation>无法连接到 %1 的官方地址。</translation>
    </message>
    <message>
        <source>%1 has no wheel for %2 on this computer.</source>
        <translation>在这台电脑上，%1 没有适用于 %2 的 wheel。</translation>
    </message>
    <message>
        <source>Use PyTorch %1, for which it has one.</source>
        <translation>改用 PyTorch %1，它有对应的 wheel。</translation>
    </message>
    <message>
        <source>%1 is left out.</source>
        <translation>不安装 %1。</translation>
    </message>
    <message>
        <source>%1 does not work, and cannot be fixed for this PyTorch.</source>
        <translation>%1 无法使用，而且在这个 PyTorch 下无法修复。</translation>
    </message>
    <message>
        <source>%1 is installed, and will probably stop working.</source>
        <translation>已安装的 %1 很可能会无法使用。</translation>
    </message>
    <message>
        <source>The problem is probably in the program itself.</source>
        <translation>问题很可能出在程序本身。</translation>
    </message>
    <message>
        <source>The C++ compiler could not be prepared.</source>
        <translation>无法准备好 C++ 编译器。</translation>
    </message>
    <message>
        <source>%1 of %2 files compiled</source>
        <translation>已编译 %1 个文件，共 %2 个</translation>
    </message>
    <message>
        <source>You can take the wheel of %1 that %2 has built. %2 is not its maker, and a wheel can run any code.</source>
        <translation>使用 %2 编译的 %1 wheel（并非官方作者）。wheel 可以运行任意代码。</translation>
    </message>
    <message>
        <source>%1 is made for Linux only, so it is left out.</source>
        <translation>%1 只支持 Linux，所以不安装它。</translation>
    </message>
    <message>
        <source>Trust this builder&apos;s wheels of other people&apos;s packages. Repeatable.</source>
        <translation>信任这位发布者为他人的包编译的 wheel。可重复。</translation>
    </message>
    <message>
        <source>Install Microsoft&apos;s C++ Build Tools, unless a compiler that fits is there.</source>
        <translation>如果没有合适的编译器，就安装微软的 C++ 生成工具。</translation>
    </message>
    <message>
        <source>The folder of your script, where a file may hide torch. The default is the current one.</source>
        <translation>你的脚本所在的文件夹，其中的文件可能遮住 torch。默认为当前文件夹。</translation>
    </message>
    <message>
        <source>Or install them yourself from %1</source>
        <translation>或者自行从 %1 安装</translation>
    </message>
    <message>
        <source>Microsoft&apos;s installer did not install a C++ compiler that fits (code %1).</source>
        <translation>微软的安装程序没有装上合适的 C++ 编译器（代码 %1）。</translation>
    </message>
    <message>
        <source>Microsoft&apos;s C++ Build Tools need a restart.</source>
        <translation>微软的 C++ 生成工具需要重启电脑。</translation>
    </message>
    <message>
        <source>Close Visual Studio and other installers, and try again.</source>
        <translation>请关闭 Visual Studio 和其他安装程序，然后重试。</translation>
    </message>
    <message>
        <source>It could not download its files. Check your connection, and try again.</source>
        <translation>它无法下载所需的文件。请检查网络连接，然后重试。</translation>
    </message>
    <message>
        <source>Its log files are in your Temp folder, and their names start with dd_.</source>
        <translation>它的日志文件在你的 Temp 文件夹中，文件名以 dd_ 开头。</translation>
    </message>
    <message>
        <source>Microsoft&apos;s installer is running</source>
        <translation>微软的安装程序正在运行</translation>
    </message>
    <message>
        <source>Install Microsoft&apos;s C++ Build Tools, with administrator rights</source>
        <translation>以管理员权限安装微软的 C++ 生成工具</translation>
    </message>
    <message>
        <source>%1 is not available for the new PyTorch, so nothing was changed.</source>
        <translation>无法获得适用于新 PyTorch 的 %1，所以没有做任何更改。</translation>
    </message>
    <message>
        <source>To change PyTorch anyway, first uninstall that with pip.</source>
        <translation>如果仍要更换 PyTorch，请先用 pip 卸载它。</translation>
    </message>
    <message>
        <source>Trust the wheels that %1 has built</source>
        <translation>信任 %1 编译的 wheel</translation>
    </message>
    <message>
        <source>Install Microsoft&apos;s C++ Build Tools, if no compiler that fits is there</source>
        <translation>如果没有合适的编译器，就安装微软的 C++ 生成工具</translation>
    </message>
    <message>
        <source>Their licence</source>
        <translation>其许可条款</translation>
    </message>
    <message>
        <source>The environment&apos;s folder, its python.exe, or a program such as ComfyUI</source>
        <translation>环境的文件夹、其中的 python.exe，或 ComfyUI 之类的程序</translation>
    </message>
    <message>
        <source>A check of the Python that it came from may find the cause, and fix it:</source>
        <translation>检查出错的那个 Python，可以了解更多，还能修复它：</translation>
    </message>
    <message>
        <source>Fi&amp;x it</source>
        <translation>修复它(&amp;X)</translation>
    </message>
    <message>
        <source>The folder of your script, if a file there may hide torch</source>
        <translation>你的脚本所在的文件夹（如果其中有文件可能遮住 torch）</translation>
    </message>
    <message>
        <source>A bundle holds only wheels, and these have none: %1.</source>
        <translation>离线包只能包含 wheel，而这些包没有 wheel：%1。</translation>
    </message>
    <message>
        <source>Test this computer and its network, and write a report for a bug.</source>
        <translation>测试这台电脑及其网络，并生成用于反馈问题的报告。</translation>
    </message>
    <message>
        <source>The report is in %1. Nothing was sent.</source>
        <translation>报告已保存到 %1。没有发送任何内容。</translation>
    </message>
    <message>
        <source>Something that Torch Setup relies on does not work on this computer.</source>
        <translation>Torch Setup 依赖的某项功能在这台电脑上无法使用。</translation>
    </message>
    <message>
        <source>Please attach the report to a bug report.</source>
        <translation>反馈问题时请附上这份报告。</translation>
    </message>
    <message>
        <source>The drive that holds %1 is read-only.</source>
        <translation>%1 所在的磁盘是只读的。</translation>
    </message>
    <message>
        <source>Make the drive writable, or choose a folder on another.</source>
        <translation>请把磁盘设为可写，或选择其他磁盘上的文件夹。</translation>
    </message>
    <message>
        <source>Please report it, with the log.</source>
        <translation>请附上日志向我们反馈。</translation>
    </message>
    <message>
        <source>This build&apos;s cuDNN does not start while it can see %1. Before you run Python, set the variables CUDA_DEVICE_ORDER=PCI_BUS_ID and CUDA_VISIBLE_DEVICES=%2</source>
        <translation>只要能看到 %1，这个版本的 cuDNN 就无法启动。运行 Python 之前，请设置环境变量 CUDA_DEVICE_ORDER=PCI_BUS_ID 和 CUDA_VISIBLE_DEVICES=%2</translation>
    </message>
    <message>
        <source>The text is not UTF-8, so only its English parts could be read. Save it as UTF-8, or paste it into the wizard.</source>
        <translation>这段文本不是 UTF-8 编码，因此只能读出其中的英文部分。请另存为 UTF-8，或直接粘贴到向导中。</translation>
    </message>
    <message>
        <source>%1 free</source>
        <translation>可用 %1</translation>
    </message>
    <message>
        <source>built in</source>
        <translation>内置</translation>
    </message>
    <message>
        <source>portable</source>
        <translation>可移动</translation>
    </message>
    <message>
        <source>on no known bus</source>
        <translation>总线未知</translation>
    </message>
    <message>
        <source>rotating</source>
        <translation>机械硬盘</translation>
    </message>
    <message>
        <source>never proposed for an environment</source>
        <translation>不会被推荐用于环境</translation>
    </message>
    <message>
        <source>A path of over 300 characters could not be used.</source>
        <translation>无法使用超过 300 个字符的路径。</translation>
    </message>
    <message>
        <source>Torch Setup can use long paths. Windows keeps other programs to 259 characters.</source>
        <translation>Torch Setup 可以使用长路径。Windows 仍把其他程序限制在 259 个字符以内。</translation>
    </message>
    <message>
        <source>Long paths work.</source>
        <translation>长路径可用。</translation>
    </message>
    <message>
        <source>%1 could not be made.</source>
        <translation>无法创建%1。</translation>
    </message>
    <message>
        <source>%1 was renamed at once.</source>
        <translation>%1可以立即重命名。</translation>
    </message>
    <message>
        <source>%1 was renamed once it was let go.</source>
        <translation>%1在被释放后完成了重命名。</translation>
    </message>
    <message>
        <source>%1 could not be renamed, even after it was let go.</source>
        <translation>%1即使被释放后也无法重命名。</translation>
    </message>
    <message>
        <source>The drive has no hard links, so environments cannot share files.</source>
        <translation>这个磁盘不支持硬链接，因此各环境无法共用文件。</translation>
    </message>
    <message>
        <source>Hard links work.</source>
        <translation>硬链接可用。</translation>
    </message>
    <message>
        <source>A hard link was made, but does not behave as one.</source>
        <translation>硬链接已创建，但行为不正常。</translation>
    </message>
    <message>
        <source>No link to a folder could be made.</source>
        <translation>无法创建指向文件夹的链接。</translation>
    </message>
    <message>
        <source>Deleting a link to a folder leaves that folder alone.</source>
        <translation>删除指向文件夹的链接不会影响该文件夹。</translation>
    </message>
    <message>
        <source>A link to a folder was not deleted as a link.</source>
        <translation>指向文件夹的链接没有按链接的方式删除。</translation>
    </message>
    <message>
        <source>No folder can be made where environments would go.</source>
        <translation>无法在存放环境的位置创建文件夹。</translation>
    </message>
    <message>
        <source>An open file</source>
        <translation>已打开的文件</translation>
    </message>
    <message>
        <source>A folder with an open file</source>
        <translation>含有已打开文件的文件夹</translation>
    </message>
    <message>
        <source>No proxy is used.</source>
        <translation>没有使用代理。</translation>
    </message>
    <message>
        <source>Windows&apos; settings name a proxy (%1).</source>
        <translation>Windows 设置中指定了代理（%1）。</translation>
    </message>
    <message>
        <source>A variable names a proxy (%1).</source>
        <translation>环境变量中指定了代理（%1）。</translation>
    </message>
    <message>
        <source>your source %1</source>
        <translation>你的下载源 %1</translation>
    </message>
    <message>
        <source>%1: answers in %2 ms.</source>
        <translation>%1：%2 毫秒内响应。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s driver lookup was not asked.</source>
        <translation>没有查询 NVIDIA 的驱动服务。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s lookup names driver %1 for a sample card.</source>
        <translation>NVIDIA 的查询服务为示例显卡给出了驱动 %1。</translation>
    </message>
    <message>
        <source>%1 finds no card.</source>
        <translation>%1 没有发现显卡。</translation>
    </message>
    <message>
        <source>%1 starts: %2</source>
        <translation>%1 可以启动：%2</translation>
    </message>
    <message>
        <source>%1 is missing, or cannot start.</source>
        <translation>%1 不存在或无法启动。</translation>
    </message>
    <message>
        <source>code page %1</source>
        <translation>代码页 %1</translation>
    </message>
    <message>
        <source>Smart App Control is on, and may block PyTorch.</source>
        <translation>“智能应用控制”已开启，可能会拦截 PyTorch。</translation>
    </message>
    <message>
        <source>The speed could not be measured: %1</source>
        <translation>无法测量速度：%1</translation>
    </message>
    <message>
        <source>%1 all have the same %2, and its SHA-256 is not the expected one. Its makers may have replaced the file.</source>
        <translation>%1 上的 %2 完全相同，但其 SHA-256 与预期不符。发布者可能替换过这个文件。</translation>
    </message>
    <message>
        <source>Update Torch Setup, or choose another version.</source>
        <translation>请更新 Torch Setup，或选择其他版本。</translation>
    </message>
    <message>
        <source>Give the address of a source that you trust, whose own hash then counts.</source>
        <translation>填写一个你信任的下载源地址，届时以它给出的哈希值为准。</translation>
    </message>
    <message>
        <source>%1 from %2 is damaged: the file is incomplete.</source>
        <translation>来自 %2 的 %1 已损坏：它不是完整的 wheel 文件。</translation>
    </message>
    <message>
        <source>Waiting for another Torch Setup that is downloading %1. If none is running on any computer, delete %2</source>
        <translation>正在等待另一个 Torch Setup 下载 %1。如果没有任何电脑在运行它，请删除 %2</translation>
    </message>
    <message>
        <source>Choose another source.</source>
        <translation>请选择其他下载源。</translation>
    </message>
    <message>
        <source>%1 has too many requests, and asks us to wait.</source>
        <translation>%1 收到的请求过多，要求我们稍等。</translation>
    </message>
    <message>
        <source>Wait a few minutes and try again, or choose another source.</source>
        <translation>请等几分钟再试，或选择其他下载源。</translation>
    </message>
    <message>
        <source>%1 refuses our requests (HTTP 403). It may have banned this network.</source>
        <translation>%1 拒绝了我们的请求（HTTP 403），它可能封禁了这个网络。</translation>
    </message>
    <message>
        <source>Choose another source or network. If you typed its address, check that too.</source>
        <translation>请换一个下载源或网络。如果地址是你自己填写的，也请检查一下。</translation>
    </message>
    <message>
        <source>%1 needs a name and a password, and has not accepted ours (HTTP 401).</source>
        <translation>%1 需要用户名和密码，且没有接受我们提供的（HTTP 401）。</translation>
    </message>
    <message>
        <source>Give the right ones in its address, as in https://name:password@host/simple</source>
        <translation>请在地址中写上正确的用户名和密码，例如 https://name:password@host/simple</translation>
    </message>
    <message>
        <source>%1 answers with a web page that has no packages. That is usually the login page of your network.</source>
        <translation>%1 返回的是一个不含任何包的网页，这通常是你所在网络的登录页面。</translation>
    </message>
    <message>
        <source>Open any website in your browser, log in, and try again. If you typed the source&apos;s address, check that too.</source>
        <translation>请在浏览器中打开任意网站并登录，然后重试。如果下载源地址是你自己填写的，也请检查一下。</translation>
    </message>
    <message>
        <source>The certificate of %1 cannot be trusted.</source>
        <translation>%1 的证书不可信。</translation>
    </message>
    <message>
        <source>A login page, a proxy or an antivirus program may be answering in its place. Open any website in your browser to see, or use another network.</source>
        <translation>可能是登录页面、代理或杀毒软件在替它应答。请在浏览器中打开任意网站查看，或换一个网络。</translation>
    </message>
    <message>
        <source>This computer&apos;s clock says %1, and the certificate of %2 is not valid on that day.</source>
        <translation>这台电脑的时钟显示今天是 %1，而 %2 的证书在这一天无效。</translation>
    </message>
    <message>
        <source>Set the right date and time, and try again. If they are right, choose another source.</source>
        <translation>请校正日期和时间后重试。如果它们本来就正确，请选择其他下载源。</translation>
    </message>
    <message>
        <source>Your proxy needs a login, and has not accepted ours.</source>
        <translation>你的代理要求登录，且没有接受我们提供的登录信息。</translation>
    </message>
    <message>
        <source>Set the variable HTTPS_PROXY to http://name:password@host:port, with your proxy&apos;s address.</source>
        <translation>请把环境变量 HTTPS_PROXY 设为 http://name:password@host:port，并填入你的代理地址。</translation>
    </message>
    <message>
        <source>its file would not fit on the drive</source>
        <translation>它的文件在磁盘上放不下</translation>
    </message>
    <message>
        <source>Try again when it has finished. If none is running on any computer, delete %1</source>
        <translation>请等它结束后再试。如果没有任何电脑在运行它，请删除 %1</translation>
    </message>
    <message>
        <source>If none is open, %1 may be holding the file: add the environment&apos;s folder to its exclusions.</source>
        <translation>如果它们都没有打开，可能是 %1 占用了该文件：请把环境所在的文件夹加入它的排除项。</translation>
    </message>
    <message>
        <source>The log says why. If that does not tell you what to do, send it to someone who can help.</source>
        <translation>日志中记有原因。如果看完仍不知道怎么办，请把它发给能帮你的人。</translation>
    </message>
    <message>
        <source>Close the program that has it open, or pause your antivirus program, and try again.</source>
        <translation>请关闭打开了它的程序，或暂停杀毒软件，然后重试。</translation>
    </message>
    <message>
        <source>This computer lacks the root certificate that the signature leads to. Windows fetches the genuine ones when it is online, so connect it once and try again. If it is online already, the file is not genuine: delete it.</source>
        <translation>这台电脑缺少该签名所需的根证书。Windows 联网时会自动获取正规的根证书，所以请联网一次再试。如果电脑本来就已联网，说明这个文件不是正版，请删除它。</translation>
    </message>
    <message>
        <source>This installer needs %1 on drive %2, which has only %3 free.</source>
        <translation>这个安装程序需要 %2 盘上有 %1 的空间，而该盘只剩 %3。</translation>
    </message>
    <message>
        <source>Free some space there, and try again. It cannot be made to use another drive.</source>
        <translation>请在该盘上腾出空间后重试。它无法改用其他磁盘。</translation>
    </message>
    <message>
        <source>Smart App Control is on. It often blocks PyTorch&apos;s files, which are not signed, and PyTorch then cannot start.</source>
        <translation>“智能应用控制”已开启。PyTorch 的文件没有数字签名，常被它拦截，导致 PyTorch 无法启动。</translation>
    </message>
    <message>
        <source>conda&apos;s own envs folder is short of space, on a portable drive, or has a path that is too long or not ASCII, so the environment goes into %1.</source>
        <translation>conda 自己的 envs 文件夹空间不足、位于移动磁盘上，或路径过长、含非 ASCII 字符，因此环境将放在 %1。</translation>
    </message>
    <message>
        <source>Under a path with both a space and $ or `, the commands that pip installs cannot start. Choose another folder.</source>
        <translation>如果路径中同时含有空格和 $ 或 `，pip 安装的命令将无法启动。请选择其他文件夹。</translation>
    </message>
    <message>
        <source>Miniforge cannot be installed under a long path, or one with spaces, Chinese or unusual signs.</source>
        <translation>Miniforge 不能安装在过长的路径下，也不能安装在含空格、中文或特殊符号的路径下。</translation>
    </message>
    <message>
        <source>%1 did not answer in time. Name that version to have it waited for.</source>
        <translation>%1 没有及时响应。指定该版本后，我们会等待它的响应。</translation>
    </message>
    <message>
        <source>The files were not checked.</source>
        <translation>这些文件没有经过检查。</translation>
    </message>
    <message>
        <source>it sent a web page with no packages</source>
        <translation>它返回了一个不含包的网页</translation>
    </message>
    <message>
        <source>Both this Python&apos;s Visual C++ runtime and the system&apos;s are too old for this PyTorch.</source>
        <translation>这个 Python 自带的和系统的 Visual C++ 运行库对该版本的 PyTorch 来说都太旧了。</translation>
    </message>
    <message>
        <source>Install the current one from %1, and try again.</source>
        <translation>请从 %1 安装最新版本，然后重试。</translation>
    </message>
    <message>
        <source>Set aside the old Visual C++ runtime in %1, which hides the system&apos;s</source>
        <translation>移开 %1 中的旧版 Visual C++ 运行库，它挡住了系统的运行库</translation>
    </message>
    <message>
        <source>Self-test</source>
        <translation>自检</translation>
    </message>
    <message>
        <source>Test this computer</source>
        <translation>测试这台电脑</translation>
    </message>
    <message>
        <source>It changes nothing, and sends nothing about you. Its report helps us to find a bug.</source>
        <translation>测试不会改动任何东西，也不会发送你的信息。生成的报告可以帮助我们查找问题。</translation>
    </message>
    <message>
        <source>No test failed, but some have a warning.</source>
        <translation>没有测试失败，但有几项出现警告。</translation>
    </message>
    <message>
        <source>They are marked with &quot;!&quot;. A source that is out of reach does no harm while another of its kind answers.</source>
        <translation>它们以“!”标出。只要同类下载源中还有一个能响应，个别下载源连不上并无影响。</translation>
    </message>
    <message>
        <source>No test failed.</source>
        <translation>没有测试失败。</translation>
    </message>
    <message>
        <source>Testing the drive, the GPU&apos;s driver and each download source.</source>
        <translation>正在测试磁盘、显卡驱动和各个下载源。</translation>
    </message>
    <message>
        <source>&amp;Save the report...</source>
        <translation>保存报告(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Test this computer</source>
        <translation>测试这台电脑(&amp;T)</translation>
    </message>
    <message>
        <source>Fetch PyTorch&apos;s library for C++, with an example that uses it.</source>
        <translation>获取 PyTorch 的 C++ 库，并附带一个使用它的示例。</translation>
    </message>
    <message>
        <source>For maintainers: list the builds that the catalog lacks, and write its releases.json.</source>
        <translation>供维护者使用：列出目录中缺少的版本，并写出 releases.json。</translation>
    </message>
    <message>
        <source>Take the build for debugging, which only Windows has.</source>
        <translation>使用调试版，只有 Windows 提供。</translation>
    </message>
    <message>
        <source>The sources have no build that the built-in catalog lacks.</source>
        <translation>下载源中没有内置目录所缺少的版本。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not an NVIDIA or Radeon card that Torch Setup knows.</source>
        <translation>“%1”不是 Torch Setup 认识的 NVIDIA 或 Radeon 显卡。</translation>
    </message>
    <message>
        <source>The computer with %1 is assumed to have a current driver.</source>
        <translation>假定装有 %1 的电脑使用较新的驱动。</translation>
    </message>
    <message>
        <source>This is a build for AMD&apos;s GPUs, which only computing can prove.</source>
        <translation>这是面向 AMD GPU 的版本，只有实际计算才能验证。</translation>
    </message>
    <message>
        <source>This is a build for Intel&apos;s GPUs, which only computing can prove.</source>
        <translation>这是面向 Intel GPU 的版本，只有实际计算才能验证。</translation>
    </message>
    <message>
        <source>%1, which holds the code for this card, is not installed.</source>
        <translation>未安装 %1，其中含有这块显卡所需的代码。</translation>
    </message>
    <message>
        <source>This build cannot use %1, which AMD&apos;s own build can.</source>
        <translation>这个版本无法使用 %1，而 AMD 自己的版本可以。</translation>
    </message>
    <message>
        <source>In your own scripts, &quot;cuda&quot; is not %1.</source>
        <translation>在你自己的脚本中，“cuda”并不是 %1。</translation>
    </message>
    <message>
        <source>Batch normalisation is correct.</source>
        <translation>批归一化计算正确。</translation>
    </message>
    <message>
        <source>An LSTM is correct.</source>
        <translation>LSTM 计算正确。</translation>
    </message>
    <message>
        <source>%1 has no driver.</source>
        <translation>%1 没有驱动。</translation>
    </message>
    <message>
        <source>This environment has torch %1, and the newest that suits it on the sources is %2. They may be behind, so nothing is changed.</source>
        <translation>此环境中是 torch %1，而下载源中适合它的最新版本是 %2。下载源可能尚未同步，因此不作任何更改。</translation>
    </message>
    <message>
        <source>Choose another source, or try again in a few days.</source>
        <translation>请换一个下载源，或过几天再试。</translation>
    </message>
    <message>
        <source>Go back to %1.</source>
        <translation>退回到 %1。</translation>
    </message>
    <message>
        <source>The sources list a newer build, %1, whose files could not be read yet, so it is left out.</source>
        <translation>下载源列出了更新的版本 %1，但暂时无法读取其文件，因此未予考虑。</translation>
    </message>
    <message>
        <source>Wait for it.</source>
        <translation>等待读取完成。</translation>
    </message>
    <message>
        <source>The sources did not say in time whether there is a newer PyTorch, so this is chosen among those that Torch Setup knows.</source>
        <translation>下载源没有及时告知是否有更新的 PyTorch，因此从 Torch Setup 已知的版本中选择。</translation>
    </message>
    <message>
        <source>The list of newer releases that was kept cannot be read, and is not used.</source>
        <translation>已保存的新版本列表无法读取，因此未被使用。</translation>
    </message>
    <message>
        <source>%1 for %2 is left out: its kernels could not be read, or cuda.json lacks its CUDA.</source>
        <translation>已略过适用于 %2 的 %1：无法读取其内核，或 cuda.json 中没有它的 CUDA。</translation>
    </message>
    <message>
        <source>No source has %1.</source>
        <translation>所有下载源都没有 %1。</translation>
    </message>
    <message>
        <source>Choose another version.</source>
        <translation>请选择其他版本。</translation>
    </message>
    <message>
        <source>It is for another operating system.</source>
        <translation>它适用于另一种操作系统。</translation>
    </message>
    <message>
        <source>Install CMake first.</source>
        <translation>请先安装 CMake。</translation>
    </message>
    <message>
        <source>CMake needs the CUDA Toolkit %1 for this build, installed for the whole computer.</source>
        <translation>对于这个版本，CMake 需要为整台电脑安装的 CUDA Toolkit %1。</translation>
    </message>
    <message>
        <source>Only LibTorch for Windows has a build for debugging.</source>
        <translation>只有 Windows 版 LibTorch 提供调试版。</translation>
    </message>
    <message>
        <source>LibTorch is offered only for NVIDIA&apos;s cards and for the CPU.</source>
        <translation>LibTorch 只提供 NVIDIA 显卡版和 CPU 版。</translation>
    </message>
    <message>
        <source>%1 will not be used.</source>
        <translation>将不会使用 %1。</translation>
    </message>
    <message>
        <source>The example will not be built, so LibTorch stays untested.</source>
        <translation>示例不会被编译，因此 LibTorch 未经测试。</translation>
    </message>
    <message>
        <source>LibTorch is in %1, and a CMake project that uses it is in %2</source>
        <translation>LibTorch 位于 %1，使用它的 CMake 项目位于 %2</translation>
    </message>
    <message>
        <source>The example was built, and printed: %1</source>
        <translation>示例已编译，其输出为：%1</translation>
    </message>
    <message>
        <source>The example was not built, so LibTorch is untested.</source>
        <translation>示例未被编译，因此 LibTorch 未经测试。</translation>
    </message>
    <message>
        <source>The project asks for the CPU build. To use your GPU, choose a GPU build yourself.</source>
        <translation>项目要求 CPU 版。若要使用 GPU，请自行选择 GPU 版。</translation>
    </message>
    <message>
        <source>A kind of build: cu126, 12.6, cpu, rocm (for AMD) or xpu (for Intel).</source>
        <translation>版本类型：cu126、12.6、cpu、rocm（AMD）或 xpu（Intel）。</translation>
    </message>
    <message>
        <source>Take the newest nightly build, and not a release.</source>
        <translation>使用最新的每日构建版，而不是正式版。</translation>
    </message>
    <message>
        <source>Write it as cu126, 12.6, cpu, rocm or xpu.</source>
        <translation>请写成 cu126、12.6、cpu、rocm 或 xpu。</translation>
    </message>
    <message>
        <source>This is AMD&apos;s own build for Radeon cards. We have not tried it on a real one.</source>
        <translation>这是 AMD 为 Radeon 显卡提供的版本。我们没有在真实显卡上试过。</translation>
    </message>
    <message>
        <source>AMD&apos;s build lacks some operations on %1, such as fused attention.</source>
        <translation>AMD 的版本在 %1 上缺少一些运算，例如融合注意力。</translation>
    </message>
    <message>
        <source>AMD names driver %1 for this build, and yours is %2. That often works too. If it does not, install the newest one: %3</source>
        <translation>AMD 为这个版本指定的驱动是 %1，而你的是 %2。通常也能用。如果不行，请安装最新驱动：%3</translation>
    </message>
    <message>
        <source>This is a nightly build. It changes every day, and may have faults.</source>
        <translation>这是每日构建版。它每天都在变化，可能存在问题。</translation>
    </message>
    <message>
        <source>This build is newer than Torch Setup, which has read what it needs from the build&apos;s files.</source>
        <translation>这个版本比 Torch Setup 更新，Torch Setup 已从其文件中读取所需信息。</translation>
    </message>
    <message>
        <source>It is recommended from %1 on, when it is two weeks old.</source>
        <translation>从 %1 起（发布满两周）将推荐使用它。</translation>
    </message>
    <message>
        <source>It has failed its check on this computer.</source>
        <translation>它在这台电脑上未通过检查。</translation>
    </message>
    <message>
        <source>It is assumed to support the same cards as the version before it.</source>
        <translation>假定它支持的显卡与上一个版本相同。</translation>
    </message>
    <message>
        <source>It is not known which driver CUDA %1 needs.</source>
        <translation>尚不清楚 CUDA %1 需要哪个驱动。</translation>
    </message>
    <message>
        <source>This build is newer than Torch Setup, and untested.</source>
        <translation>这个版本比 Torch Setup 更新，且未经测试。</translation>
    </message>
    <message>
        <source>%1 can use AMD&apos;s build, but is too small to be faster than the CPU.</source>
        <translation>%1 可以使用 AMD 的版本，但性能太弱，不会比 CPU 快。</translation>
    </message>
    <message>
        <source>AMD&apos;s builds of PyTorch do not support %1, as far as Torch Setup knows. They are for the Radeon RX 5000 series and later.</source>
        <translation>据 Torch Setup 所知，AMD 的 PyTorch 版本不支持 %1。它们适用于 Radeon RX 5000 系列及更新的显卡。</translation>
    </message>
    <message>
        <source>No nightly build of %1 for this computer was found on the sources.</source>
        <translation>在下载源中没有找到适合这台电脑的 %1 每日构建版。</translation>
    </message>
    <message>
        <source>No PyTorch build that could be found, not even a nightly one, has code for %1 (compute capability %2), so it will not be used.</source>
        <translation>能找到的 PyTorch 版本（包括每日构建版）都没有适用于 %1（计算能力 %2）的代码，因此不会使用它。</translation>
    </message>
    <message>
        <source>This computer has an ARM processor. Torch Setup installs the CPU build for Intel and AMD processors, which Windows runs by emulation: it is slow, and uses no GPU or NPU.</source>
        <translation>这台电脑使用 ARM 处理器。Torch Setup 会安装面向 Intel 和 AMD 处理器的 CPU 版，由 Windows 模拟运行：速度较慢，且不使用 GPU 或 NPU。</translation>
    </message>
    <message>
        <source>For more speed, install an ARM64 Python yourself, and in it PyTorch&apos;s ARM64 build from %1</source>
        <translation>若想更快，请自行安装 ARM64 版 Python，并在其中从 %1 安装 PyTorch 的 ARM64 版本</translation>
    </message>
    <message>
        <source>No release has code for %1 yet, so this is a nightly build.</source>
        <translation>还没有正式版含有适用于 %1 的代码，因此这是每日构建版。</translation>
    </message>
    <message>
        <source>It is AMD&apos;s build for %1.</source>
        <translation>这是 AMD 为 %1 提供的版本。</translation>
    </message>
    <message>
        <source>You chose the CPU build, so your Radeon card will not be used.</source>
        <translation>你选择了 CPU 版，因此不会使用你的 Radeon 显卡。</translation>
    </message>
    <message>
        <source>On an ARM processor, Torch Setup offers only the CPU build.</source>
        <translation>在 ARM 处理器上，Torch Setup 只提供 CPU 版。</translation>
    </message>
    <message>
        <source>Install AMD&apos;s driver first: %1</source>
        <translation>请先安装 AMD 的驱动：%1</translation>
    </message>
    <message>
        <source>This build needs a driver for CUDA %1, and yours is for %2.</source>
        <translation>这个版本需要支持 CUDA %1 的驱动，而你的驱动支持到 %2。</translation>
    </message>
    <message>
        <source>This build needs a Radeon card that AMD supports.</source>
        <translation>这个版本需要 AMD 支持的 Radeon 显卡。</translation>
    </message>
    <message>
        <source>No SHA-256 is published for this build&apos;s files, so they are checked only for being complete.</source>
        <translation>这个版本的文件没有公布 SHA-256，因此只检查文件是否完整。</translation>
    </message>
    <message>
        <source>Try again, which downloads it anew.</source>
        <translation>请重试，届时会重新下载。</translation>
    </message>
    <message>
        <source>Unpack it into %1</source>
        <translation>解压到 %1</translation>
    </message>
    <message>
        <source>Unpacking LibTorch</source>
        <translation>正在解压 LibTorch</translation>
    </message>
    <message>
        <source>Write a small CMake project that uses it</source>
        <translation>写出一个使用它的小型 CMake 项目</translation>
    </message>
    <message>
        <source>Building the example</source>
        <translation>正在编译示例</translation>
    </message>
    <message>
        <source>LibTorch is unpacked, but its example could not be built.</source>
        <translation>LibTorch 已解压，但其示例无法编译。</translation>
    </message>
    <message>
        <source>LibTorch&apos;s example was built, but did not compute correctly.</source>
        <translation>LibTorch 的示例已编译，但计算结果不正确。</translation>
    </message>
    <message>
        <source>Build and run that example</source>
        <translation>编译并运行该示例</translation>
    </message>
    <message>
        <source>Make PyTorch use the Radeon card, and not the processor&apos;s own graphics</source>
        <translation>让 PyTorch 使用 Radeon 独立显卡，而不是处理器的集成显卡</translation>
    </message>
    <message>
        <source>Works. It is newer than Torch Setup.</source>
        <translation>可用。它比 Torch Setup 更新。</translation>
    </message>
    <message>
        <source>Nightly builds</source>
        <translation>每日构建版</translation>
    </message>
    <message>
        <source>Use the best GPU</source>
        <translation>使用最好的 GPU</translation>
    </message>
    <message>
        <source>The Radeon card has no driver.</source>
        <translation>Radeon 显卡没有驱动。</translation>
    </message>
    <message>
        <source>The Radeon card has a driver.</source>
        <translation>Radeon 显卡已有驱动。</translation>
    </message>
    <message>
        <source>Torch Setup does not install AMD&apos;s drivers. The newest is here: %1</source>
        <translation>Torch Setup 不安装 AMD 的驱动。最新驱动在这里：%1</translation>
    </message>
    <message>
        <source>This card is newer than Torch Setup.</source>
        <translation>这块显卡比 Torch Setup 更新。</translation>
    </message>
    <message>
        <source>Torch Setup will look for a newer PyTorch that has code for it.</source>
        <translation>Torch Setup 会查找含有适用代码的更新版 PyTorch。</translation>
    </message>
    <message>
        <source>PyTorch has a build for your Intel GPU.</source>
        <translation>PyTorch 有适用于你的 Intel GPU 的版本。</translation>
    </message>
    <message>
        <source>It is untested by us, so you choose between it and the CPU build.</source>
        <translation>我们没有测试过它，因此由你在它和 CPU 版之间选择。</translation>
    </message>
    <message>
        <source>No GPU that PyTorch can use was found.</source>
        <translation>没有找到 PyTorch 可用的 GPU。</translation>
    </message>
    <message>
        <source>LibTorch for C++</source>
        <translation>用于 C++ 的 LibTorch</translation>
    </message>
    <message>
        <source>LibTorch is PyTorch as a C++ library. For Python you do not need it.</source>
        <translation>LibTorch 是 C++ 库形式的 PyTorch。使用 Python 时不需要它。</translation>
    </message>
    <message>
        <source>&amp;Download</source>
        <translation>下载(&amp;D)</translation>
    </message>
    <message>
        <source>An empty folder for LibTorch</source>
        <translation>用于存放 LibTorch 的空文件夹</translation>
    </message>
    <message>
        <source>The build for debugging, for Visual Studio&apos;s Debug configuration</source>
        <translation>调试版，用于 Visual Studio 的 Debug 配置</translation>
    </message>
    <message>
        <source>Getting LibTorch</source>
        <translation>正在获取 LibTorch</translation>
    </message>
    <message>
        <source>LibTorch works.</source>
        <translation>LibTorch 可以正常工作。</translation>
    </message>
    <message>
        <source>LibTorch is unpacked.</source>
        <translation>LibTorch 已解压。</translation>
    </message>
    <message>
        <source>&amp;LibTorch for C++</source>
        <translation>用于 C++ 的 LibTorch(&amp;L)</translation>
    </message>
    <message>
        <source>Give the environment with either --prefix or --name.</source>
        <translation>请用 --prefix 或 --name 之一指定环境。</translation>
    </message>
    <message>
        <source>Project: %1</source>
        <translation>项目：%1</translation>
    </message>
    <message>
        <source>Add packages to an environment, and keep its torch as it is.</source>
        <translation>向环境添加包，torch 保持不变。</translation>
    </message>
    <message>
        <source>Move an environment to the newest PyTorch that fits it.</source>
        <translation>把环境升级到适合它的最新 PyTorch。</translation>
    </message>
    <message>
        <source>Write an environment&apos;s packages into requirements.txt, environment.yml or pylock.toml.</source>
        <translation>把环境中的包写入 requirements.txt、environment.yml 或 pylock.toml。</translation>
    </message>
    <message>
        <source>Copy an environment, or install its packages on another Python.</source>
        <translation>复制环境，或者在另一个 Python 上安装同样的包。</translation>
    </message>
    <message>
        <source>Free the space of downloads, unused libraries and undo copies.</source>
        <translation>释放下载文件、无用的库和撤销备份占用的空间。</translation>
    </message>
    <message>
        <source>Take back the last change to an environment.</source>
        <translation>撤销对环境的上一次改动。</translation>
    </message>
    <message>
        <source>Show every Python on this computer, with its torch, its size and its last result.</source>
        <translation>列出这台电脑上的每个 Python，以及它的 torch、大小和上次检查结果。</translation>
    </message>
    <message>
        <source>Open an environment&apos;s terminal, jupyter, example, vscode or pycharm.</source>
        <translation>打开环境的 terminal、jupyter、example、vscode 或 pycharm。</translation>
    </message>
    <message>
        <source>Keep the old files that an undo needs.</source>
        <translation>保留撤销所需的旧文件。</translation>
    </message>
    <message>
        <source>The new folder&apos;s path does not fit into %1.</source>
        <translation>新文件夹的路径太长，写不进 %1。</translation>
    </message>
    <message>
        <source>Choose a folder with a shorter path.</source>
        <translation>请选择路径更短的文件夹。</translation>
    </message>
    <message>
        <source>Not checked yet.</source>
        <translation>尚未检查。</translation>
    </message>
    <message>
        <source>It worked on %1, on %2.</source>
        <translation>%1 检查正常，计算设备：%2。</translation>
    </message>
    <message>
        <source>It failed its check on %1.</source>
        <translation>%1 检查未通过。</translation>
    </message>
    <message>
        <source>No environment is named &quot;%1&quot;.</source>
        <translation>没有名为“%1”的环境。</translation>
    </message>
    <message>
        <source>Choose one of these: %1</source>
        <translation>请从这些环境中选择：%1</translation>
    </message>
    <message>
        <source>Give the environment&apos;s folder.</source>
        <translation>请给出环境的文件夹。</translation>
    </message>
    <message>
        <source>Several environments are named &quot;%1&quot;: %2</source>
        <translation>有多个环境名为“%1”：%2</translation>
    </message>
    <message>
        <source>There is nothing to free.</source>
        <translation>没有可以释放的空间。</translation>
    </message>
    <message>
        <source>This environment already has %1, the newest that fits it.</source>
        <translation>这个环境已经装有 %1，它是适合这个环境的最新版本。</translation>
    </message>
    <message>
        <source>The packages were added, and torch is as it was.</source>
        <translation>包已添加，torch 保持不变。</translation>
    </message>
    <message>
        <source>The environment now has %1. The old files are kept for an undo, until you clean up.</source>
        <translation>环境现在装有 %1。旧文件会留着以便撤销，直到你释放磁盘空间。</translation>
    </message>
    <message>
        <source>The list of packages is in %1</source>
        <translation>包列表已保存到 %1</translation>
    </message>
    <message>
        <source>The copy is in %1</source>
        <translation>副本在 %1</translation>
    </message>
    <message>
        <source>%1 was freed.</source>
        <translation>已释放 %1。</translation>
    </message>
    <message>
        <source>The last change was undone.</source>
        <translation>已撤销上一次改动。</translation>
    </message>
    <message>
        <source>Jupyter is not installed in this environment.</source>
        <translation>这个环境没有安装 Jupyter。</translation>
    </message>
    <message>
        <source>Add the package jupyterlab to it first.</source>
        <translation>请先向它添加 jupyterlab 这个包。</translation>
    </message>
    <message>
        <source>PyTorch is not installed in %1.</source>
        <translation>%1 中没有安装 PyTorch。</translation>
    </message>
    <message>
        <source>Set up PyTorch in that environment first.</source>
        <translation>请先在那个环境中安装 PyTorch。</translation>
    </message>
    <message>
        <source>That would replace torch %1 with %2, and adding a package never changes torch.</source>
        <translation>这会把 torch %1 换成 %2，而添加包从不改动 torch。</translation>
    </message>
    <message>
        <source>Choose another version of the package, or first change PyTorch with Upgrade.</source>
        <translation>请选择这个包的其他版本，或者先用“升级”更换 PyTorch。</translation>
    </message>
    <message>
        <source>PyTorch was not upgraded, since one of your packages could not follow it.</source>
        <translation>有一个包无法随之升级，所以没有升级 PyTorch。</translation>
    </message>
    <message>
        <source>Use PyTorch %1 anyway.</source>
        <translation>仍然使用 PyTorch %1。</translation>
    </message>
    <message>
        <source>PyTorch does not work in this environment, so nothing was changed.</source>
        <translation>这个环境中的 PyTorch 不能正常工作，所以没有做任何改动。</translation>
    </message>
    <message>
        <source>Run Repair first.</source>
        <translation>请先运行“修复”。</translation>
    </message>
    <message>
        <source>Delete the undo copy of %1 (%2); its last change can then not be undone</source>
        <translation>删除 %1 的撤销备份（%2）；之后将无法撤销它的上一次改动</translation>
    </message>
    <message>
        <source>Delete the downloaded files in %1 (%2)</source>
        <translation>删除 %1 中已下载的文件（%2）</translation>
    </message>
    <message>
        <source>Delete the stored libraries that no environment uses (%1)</source>
        <translation>删除没有任何环境在使用的库（%1）</translation>
    </message>
    <message>
        <source>Your environments share %1 of libraries. These stay, and are on the disk only once.</source>
        <translation>你的环境共用 %1 的库。它们会保留，并且在磁盘上只占一份空间。</translation>
    </message>
    <message>
        <source>Copying the files</source>
        <translation>正在复制文件</translation>
    </message>
    <message>
        <source>Copy the files of %1</source>
        <translation>复制 %1 的文件</translation>
    </message>
    <message>
        <source>The copy cannot be inside the environment itself.</source>
        <translation>副本不能放在这个环境自己的文件夹里。</translation>
    </message>
    <message>
        <source>Choose another folder.</source>
        <translation>请选择另一个文件夹。</translation>
    </message>
    <message>
        <source>The name of %1 does not tell which format to write.</source>
        <translation>从 %1 的名字看不出要写成哪种格式。</translation>
    </message>
    <message>
        <source>Give a file named requirements.txt, environment.yml or pylock.toml.</source>
        <translation>请把文件命名为 requirements.txt、environment.yml 或 pylock.toml。</translation>
    </message>
    <message>
        <source>No server is known to have these, so a colleague may need their files from you: %1</source>
        <translation>不知道哪个服务器上有这些包，对方可能需要你提供它们的文件：%1</translation>
    </message>
    <message>
        <source>Only an environment.yml can name these programs, so they are left out: %1</source>
        <translation>只有 environment.yml 能列出这些程序，所以没有导出：%1</translation>
    </message>
    <message>
        <source>The file that was there is now %1</source>
        <translation>原有的文件已改名为 %1</translation>
    </message>
    <message>
        <source>The Python in %1 does not start.</source>
        <translation>%1 中的 Python 无法启动。</translation>
    </message>
    <message>
        <source>Ask the indexes for each package&apos;s file, and write them into %1</source>
        <translation>向软件源查询每个包的文件，并写入 %1</translation>
    </message>
    <message>
        <source>Write the packages and their versions into %1</source>
        <translation>把各个包及其版本写入 %1</translation>
    </message>
    <message>
        <source>LibTorch can only be downloaded from a server.</source>
        <translation>LibTorch 只能从服务器下载。</translation>
    </message>
    <message>
        <source>Fetch it on a computer that has a network, and copy the folder.</source>
        <translation>请在有网络的电脑上下载，再把文件夹复制过来。</translation>
    </message>
    <message>
        <source>from its maker&apos;s page</source>
        <translation>来自作者的下载页</translation>
    </message>
    <message>
        <source>built by someone other than its maker</source>
        <translation>由作者以外的人编译</translation>
    </message>
    <message>
        <source>This environment has a build for a GPU, and this computer could get only the CPU build.</source>
        <translation>这个环境装的是显卡版，而这台电脑只能安装 CPU 版。</translation>
    </message>
    <message>
        <source>Upgrade it on a computer that has the GPU.</source>
        <translation>请在装有那块显卡的电脑上升级。</translation>
    </message>
    <message>
        <source>PyTorch %1 would run here, but these packages may have no wheel for it yet: %2</source>
        <translation>PyTorch %1 可以在这里运行，但这些包可能还没有与之配套的 wheel：%2</translation>
    </message>
    <message>
        <source>PyTorch %1 does not exist for Python %2. Copy the environment to Python %3, and upgrade the copy.</source>
        <translation>PyTorch %1 没有适用于 Python %2 的版本。请把环境复制到 Python %3，再升级副本。</translation>
    </message>
    <message>
        <source>A lock names every package&apos;s file, and none was found for: %1</source>
        <translation>锁定文件要写明每个包的文件，但没有找到这些包的文件：%1</translation>
    </message>
    <message>
        <source>Export to requirements.txt instead.</source>
        <translation>请改为导出到 requirements.txt。</translation>
    </message>
    <message>
        <source>Name the index that has them.</source>
        <translation>请指定有这些包的软件源。</translation>
    </message>
    <message>
        <source>PyTorch did not work after the change, so the environment was put back as it was. %1</source>
        <translation>改动之后 PyTorch 不能正常工作，所以环境已恢复原状。%1</translation>
    </message>
    <message>
        <source>Torch Setup knows of no ready-built wheels of &quot;%1&quot;.</source>
        <translation>Torch Setup 不知道“%1”有现成的 wheel。</translation>
    </message>
    <message>
        <source>Check the spelling. If you have such a wheel, give its file.</source>
        <translation>请检查拼写。如果你有这样的 wheel，请给出它的文件。</translation>
    </message>
    <message>
        <source>Accept wheels of these packages that their makers did not build.</source>
        <translation>接受这些包由作者以外的人编译的 wheel。</translation>
    </message>
    <message>
        <source>on the CPU</source>
        <translation>在 CPU 上运行</translation>
    </message>
    <message>
        <source>PyTorch cannot use this NVIDIA card, so it will compute on the CPU.</source>
        <translation>PyTorch 无法使用这块 NVIDIA 显卡，所以会在 CPU 上计算。</translation>
    </message>
    <message>
        <source>No NVIDIA or Radeon card that PyTorch can use was found, so it will compute on the CPU.</source>
        <translation>没有找到 PyTorch 能用的 NVIDIA 或 Radeon 显卡，所以会在 CPU 上计算。</translation>
    </message>
    <message>
        <source>To get the same packages again, set up PyTorch with this file as the project: %1</source>
        <translation>如果想重新装回同样的包，请在安装 PyTorch 时把这个文件作为项目：%1</translation>
    </message>
    <message>
        <source>Remove the GPU libraries that only the old torch needed</source>
        <translation>删除只有旧 torch 才需要的显卡库</translation>
    </message>
    <message>
        <source>My environments</source>
        <translation>我的环境</translation>
    </message>
    <message>
        <source>Confirm</source>
        <translation>确认</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>&amp;My environments</source>
        <translation>我的环境(&amp;M)</translation>
    </message>
    <message>
        <source>Add packages</source>
        <translation>添加包</translation>
    </message>
    <message>
        <source>PyTorch stays as it is, and you can undo this.</source>
        <translation>PyTorch 保持不变，此操作可以撤销。</translation>
    </message>
    <message>
        <source>Upgrade PyTorch</source>
        <translation>升级 PyTorch</translation>
    </message>
    <message>
        <source>To the newest that your GPU, its driver and your packages allow. You can undo this.</source>
        <translation>升级到你的显卡、驱动和已装的包所允许的最新版本。此操作可以撤销。</translation>
    </message>
    <message>
        <source>&amp;Upgrade</source>
        <translation>升级(&amp;U)</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Writes a file from which a colleague gets the same packages, with or without Torch Setup.</source>
        <translation>写出一个文件，别人用它就能装上同样的包，有没有 Torch Setup 都可以。</translation>
    </message>
    <message>
        <source>&amp;Export</source>
        <translation>导出(&amp;E)</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Makes a second environment with the same packages. This one stays as it is.</source>
        <translation>再建一个装有同样的包的环境。这个环境保持不变。</translation>
    </message>
    <message>
        <source>Free disk space</source>
        <translation>释放磁盘空间</translation>
    </message>
    <message>
        <source>Every environment keeps working.</source>
        <translation>每个环境都会照常工作。</translation>
    </message>
    <message>
        <source>&amp;Delete</source>
        <translation>删除(&amp;D)</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Your own files in the folder stay. A list of its packages is kept, to install them again.</source>
        <translation>文件夹中你自己的文件会保留。包列表也会保留，以便重新安装。</translation>
    </message>
    <message>
        <source>&amp;Remove</source>
        <translation>删除(&amp;R)</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Puts back the files from before the last change.</source>
        <translation>恢复上一次改动之前的文件。</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>撤销(&amp;U)</translation>
    </message>
    <message>
        <source>Package names, such as: pandas scikit-learn</source>
        <translation>包名，例如：pandas scikit-learn</translation>
    </message>
    <message>
        <source>The file to write</source>
        <translation>要写入的文件</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>requirements.txt, for pip or uv</source>
        <translation>requirements.txt，用于 pip 或 uv</translation>
    </message>
    <message>
        <source>environment.yml, for conda</source>
        <translation>environment.yml，用于 conda</translation>
    </message>
    <message>
        <source>pylock.toml, with the exact files, for uv or a new pip</source>
        <translation>pylock.toml，精确到文件，用于 uv 或新版 pip</translation>
    </message>
    <message>
        <source>An empty folder for the copy</source>
        <translation>存放副本的空文件夹</translation>
    </message>
    <message>
        <source>The same Python: the files are copied, with no download</source>
        <translation>同一个 Python：直接复制文件，不用下载</translation>
    </message>
    <message>
        <source>Copy it to:</source>
        <translation>复制到：</translation>
    </message>
    <message>
        <source>This frees %1.</source>
        <translation>这会释放 %1。</translation>
    </message>
    <message>
        <source>Working out what to do...</source>
        <translation>正在制定计划…</translation>
    </message>
    <message>
        <source>F&amp;ind another...</source>
        <translation>查找其他环境(&amp;I)…</translation>
    </message>
    <message>
        <source>&amp;Free disk space</source>
        <translation>释放磁盘空间(&amp;F)</translation>
    </message>
    <message>
        <source>No environment was found. Set up a new one, or drop the folder of one on this window.</source>
        <translation>没有找到环境。请新建一个，或者把环境的文件夹拖进这个窗口。</translation>
    </message>
    <message>
        <source>Torch Setup removes only what it has made.</source>
        <translation>Torch Setup 只删除它自己创建的环境。</translation>
    </message>
    <message>
        <source>&amp;Check and repair</source>
        <translation>检查并修复(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Add packages</source>
        <translation>添加包(&amp;A)</translation>
    </message>
    <message>
        <source>Up&amp;grade PyTorch</source>
        <translation>升级 PyTorch(&amp;G)</translation>
    </message>
    <message>
        <source>E&amp;xport</source>
        <translation>导出(&amp;X)</translation>
    </message>
    <message>
        <source>Co&amp;py</source>
        <translation>复制(&amp;P)</translation>
    </message>
    <message>
        <source>Remo&amp;ve</source>
        <translation>删除(&amp;V)</translation>
    </message>
    <message>
        <source>Open &amp;Jupyter</source>
        <translation>打开 Jupyter(&amp;J)</translation>
    </message>
    <message>
        <source>Confirm the set-up</source>
        <translation>确认安装</translation>
    </message>
    <message>
        <source>Nothing is changed until you click Install.</source>
        <translation>在你点“安装”之前，不会做任何改动。</translation>
    </message>
    <message>
        <source>Choosing the PyTorch that suits this computer...</source>
        <translation>正在挑选适合这台电脑的 PyTorch…</translation>
    </message>
    <message>
        <source>What Torch Setup will do</source>
        <translation>Torch Setup 会做什么</translation>
    </message>
    <message>
        <source>C&amp;hange the version or the folder</source>
        <translation>更改版本或文件夹(&amp;H)</translation>
    </message>
    <message>
        <source>Back to &amp;my environments</source>
        <translation>返回我的环境(&amp;M)</translation>
    </message>
    <message>
        <source>The set-up will use: %1</source>
        <translation>安装时会使用：%1</translation>
    </message>
    <message>
        <source>&amp;Choose each step</source>
        <translation>自定义安装(&amp;C)</translation>
    </message>
    <message>
        <source>Driver: %1</source>
        <translation>驱动：%1</translation>
    </message>
    <message>
        <source>No working driver</source>
        <translation>没有可用的驱动</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>进行中</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>已跳过</translation>
    </message>
    <message>
        <source>Fetch the chosen torch wheels, and the GPU libraries that they need.</source>
        <translation>下载选定的 torch wheel 及其所需的 GPU 库。</translation>
    </message>
    <message>
        <source>Missing, or of another version: %1</source>
        <translation>缺失或版本不符：%1</translation>
    </message>
    <message>
        <source>Other programs fill or hold these cards, so they were not checked: %1</source>
        <translation>以下显卡已被其他程序占满或独占，因此没有检查：%1</translation>
    </message>
    <message>
        <source>No wheel of %1 is known to work with this graphics card.</source>
        <translation>%1 没有已知能在这块显卡上运行的 wheel。</translation>
    </message>
    <message>
        <source>Use %1, the release before.</source>
        <translation>改用上一个版本 %1。</translation>
    </message>
    <message>
        <source>Install what torch needs: %1</source>
        <translation>安装 torch 需要的包：%1</translation>
    </message>
    <message>
        <source>The CUDA Toolkit %1 accepts none of the installed C++ compilers.</source>
        <translation>CUDA Toolkit %1 不支持已安装的任何 C++ 编译器。</translation>
    </message>
    <message>
        <source>If your scripts need it, choose that release, or undo the upgrade.</source>
        <translation>如果你的脚本需要它，请选择那个版本，或者撤销升级。</translation>
    </message>
    <message>
        <source>PyTorch %1 would run here, but these need an older one: %2</source>
        <translation>PyTorch %1 可以在这里运行，但以下内容需要更旧的版本：%2</translation>
    </message>
    <message>
        <source>It is needed by %1.</source>
        <translation>%1 需要它。</translation>
    </message>
    <message>
        <source>PyTorch %1 has it.</source>
        <translation>PyTorch %1 带有它。</translation>
    </message>
    <message>
        <source>That will not work with PyTorch %1.</source>
        <translation>这些在 PyTorch %1 上将无法运行。</translation>
    </message>
    <message>
        <source>AMD makes this build for Windows 11, and this computer has Windows 10. It may not work.</source>
        <translation>AMD 的这个版本面向 Windows 11，而这台电脑是 Windows 10，可能无法运行。</translation>
    </message>
    <message>
        <source>Torch Setup does not install releases as old as PyTorch %1. The oldest that it installs is %2.</source>
        <translation>Torch Setup 不安装像 PyTorch %1 这么旧的版本。它能安装的最旧版本是 %2。</translation>
    </message>
    <message>
        <source>Use PyTorch %1, which runs here.</source>
        <translation>使用能在这台电脑上运行的 PyTorch %1。</translation>
    </message>
    <message>
        <source>It could not be read yet which GPU libraries this PyTorch needs, so the sizes are estimates, and a list of its files may lack some.</source>
        <translation>暂时无法得知这个 PyTorch 需要哪些 GPU 库，所以大小只是估计，文件列表也可能不全。</translation>
    </message>
    <message>
        <source>This PyTorch needs GPU libraries that no source could supply: %1</source>
        <translation>这个 PyTorch 需要的以下 GPU 库，所有下载源都无法提供：%1</translation>
    </message>
    <message>
        <source>Check your internet connection, or choose another package index.</source>
        <translation>请检查网络连接，或者换一个软件源。</translation>
    </message>
    <message>
        <source>The build for Radeon cards comes only from AMD&apos;s own site, which could not be reached.</source>
        <translation>Radeon 显卡的版本只能从 AMD 官网下载，但现在连不上。</translation>
    </message>
    <message>
        <source>The missing files are back. PyTorch has another problem too, so it is checked again.</source>
        <translation>缺失的文件已补回。PyTorch 还有别的问题，所以要再检查一次。</translation>
    </message>
    <message>
        <source>%1 could not be read, so its imports were not tried.</source>
        <translation>无法读取 %1，因此没有尝试其中的导入。</translation>
    </message>
    <message>
        <source>These are not the packages of the same names on the index, and no record tells where they came from: %1</source>
        <translation>这些包与软件源上的同名包不同，也没有记录说明它们的来源：%1</translation>
    </message>
    <message>
        <source>Copy the environment with the same Python, or uninstall them first.</source>
        <translation>请用相同的 Python 复制环境，或先卸载这些包。</translation>
    </message>
    <message>
        <source>These packages were installed for the present torch, and may stop working with another: %1</source>
        <translation>这些包是为当前的 torch 安装的，换用其他版本后可能无法工作：%1</translation>
    </message>
    <message>
        <source>Reading the project...</source>
        <translation>正在读取项目…</translation>
    </message>
    <message>
        <source>Asking the download sources...</source>
        <translation>正在查询下载源…</translation>
    </message>
    <message>
        <source>These come from folders or files on this computer, and are left out. Pass those on too: %1</source>
        <translation>这些包来自本机的文件夹或文件，未写入。请把它们一并交给对方：%1</translation>
    </message>
    <message>
        <source>These are not the packages of the same names on the index, and are left out. Name the index that they came from, or pass their files on: %1</source>
        <translation>这些包与软件源上的同名包不同，未写入。请指明它们来自哪个软件源，或把它们的文件交给对方：%1</translation>
    </message>
    <message>
        <source>A token is replaced by *** in these addresses. A colleague must put in their own: %1</source>
        <translation>这些地址中的令牌已替换为 ***，对方需要填入自己的令牌：%1</translation>
    </message>
    <message>
        <source>in place of %1</source>
        <translation>替换 %1</translation>
    </message>
    <message>
        <source>These could not be read, so what they import is not known: %1</source>
        <translation>无法读取这些文件，因此不知道它们导入了什么：%1</translation>
    </message>
    <message>
        <source>These stay as they are installed, whatever their dates: %1</source>
        <translation>这些包保持已安装的版本，不受日期限制：%1</translation>
    </message>
    <message>
        <source>Choose the source that the lock was made from, or make the lock again.</source>
        <translation>请选择生成该锁定文件时所用的源，或重新生成锁定文件。</translation>
    </message>
    <message>
        <source>The index in your pip settings lacks what PyTorch needs.</source>
        <translation>你的 pip 设置中的软件源缺少 PyTorch 需要的包。</translation>
    </message>
    <message>
        <source>The versions of the other packages cannot be worked out yet. That is done during the install.</source>
        <translation>暂时无法确定其他包的版本，将在安装过程中确定。</translation>
    </message>
    <message>
        <source>uv could not do its work, which is usually an antivirus program&apos;s doing, so pip takes over. That is slower.</source>
        <translation>uv 无法正常工作（通常是杀毒软件造成的），因此改用 pip。速度会慢一些。</translation>
    </message>
    <message>
        <source>The file is saved in another encoding, such as GBK. Save it as UTF-8.</source>
        <translation>该文件使用了其他编码（例如 GBK）。请另存为 UTF-8。</translation>
    </message>
    <message>
        <source>Line %1 of %2 needs the environment variable %3, which is not set.</source>
        <translation>%2 的第 %1 行需要环境变量 %3，但它没有设置。</translation>
    </message>
    <message>
        <source>Set it and start Torch Setup again, or write its value into that line.</source>
        <translation>请设置该变量后重新启动 Torch Setup，或把它的值直接写入该行。</translation>
    </message>
    <message>
        <source>Only uv can work out the packages for another Python or system, and it could not run.</source>
        <translation>只有 uv 能为其他 Python 或系统确定包，但它无法运行。</translation>
    </message>
    <message>
        <source>Allow uv in your antivirus program, and try again.</source>
        <translation>请在杀毒软件中允许 uv，然后重试。</translation>
    </message>
    <message>
        <source>%1 came from %2, and no version that fits is available there.</source>
        <translation>%1 来自 %2，那里没有合适的版本。</translation>
    </message>
    <message>
        <source>The installed %1 is not the package of that name on the index.</source>
        <translation>已安装的 %1 与软件源上的同名包不同。</translation>
    </message>
    <message>
        <source>Another package of that name never takes its place. Give the address or the index of your own, or uninstall it first.</source>
        <translation>同名的其他包绝不会替换它。请给出你自己的包的地址或软件源，或先卸载它。</translation>
    </message>
    <message>
        <source>None of the files that the lock names for %1 fits here.</source>
        <translation>锁定文件为 %1 列出的文件都不适用于此处。</translation>
    </message>
    <message>
        <source>%1 may only come from %2, where no version of it that fits was found.</source>
        <translation>%1 只能来自 %2，但那里没有找到合适的版本。</translation>
    </message>
    <message>
        <source>Working out the packages for %1...</source>
        <translation>正在为 %1 确定包…</translation>
    </message>
    <message>
        <source>This would break packages that are installed, which the plan could not know.</source>
        <translation>这会破坏已安装的包，而制定计划时无法得知这一点。</translation>
    </message>
    <message>
        <source>Use a new environment, or uninstall those packages first.</source>
        <translation>请使用新环境，或先卸载这些包。</translation>
    </message>
    <message>
        <source>A package that had to be built first needs other versions than the plan had: %1</source>
        <translation>有一个需要先编译的包要求的版本与计划不同：%1</translation>
    </message>
    <message>
        <source>%1 cannot be reached. It may hold packages of your own, and public ones with the same names must not take their place.</source>
        <translation>无法连接 %1。那里可能有你自己的包，不能用公共的同名包代替。</translation>
    </message>
    <message>
        <source>Check the connection, the address and its password, and try again.</source>
        <translation>请检查网络连接、地址和密码，然后重试。</translation>
    </message>
    <message>
        <source>If you need no private package, use PyPI in place of the indexes in your pip settings.</source>
        <translation>如果不需要私有包，可以用 PyPI 代替 pip 设置中的软件源。</translation>
    </message>
    <message>
        <source>The change broke packages that worked, so the environment was put back as it was.</source>
        <translation>这次更改破坏了原本正常的包，因此环境已恢复原样。</translation>
    </message>
    <message>
        <source>Check that your other packages still work, and put the old files back if not</source>
        <translation>检查你的其他包是否仍能工作，否则恢复旧文件</translation>
    </message>
    <message>
        <source>Remove the shortcut and the entries of %1, whose folder is gone</source>
        <translation>删除 %1 的快捷方式和登记项（其文件夹已不存在）</translation>
    </message>
    <message>
        <source>Then, in %1, run: %2</source>
        <translation>然后在 %1 中运行：%2</translation>
    </message>
    <message>
        <source>It is planned for:</source>
        <translation>计划针对的脚本：</translation>
    </message>
    <message>
        <source>The project&apos;s other scripts: %1</source>
        <translation>项目的其他脚本：%1</translation>
    </message>
    <message>
        <source>It was checked for: %1</source>
        <translation>已针对这些脚本检查：%1</translation>
    </message>
    <message>
        <source>%1 uses %2, which %3 no longer has.</source>
        <translation>%1 用到了 %2，而 %3 已经没有它。</translation>
    </message>
    <message>
        <source>%1 is not built.</source>
        <translation>%1 还没有编译。</translation>
    </message>
    <message>
        <source>Only some options of the project need these, which are not installed: %1</source>
        <translation>以下模块没有安装，只有项目的某些选项才需要它们：%1</translation>
    </message>
    <message>
        <source>Put the project&apos;s files into %1</source>
        <translation>把项目文件放到 %1</translation>
    </message>
    <message>
        <source>The submodule %1 could not be downloaded.</source>
        <translation>无法获取子模块 %1。</translation>
    </message>
    <message>
        <source>Fetch the submodule %1 from %2</source>
        <translation>从 %2 获取子模块 %1</translation>
    </message>
    <message>
        <source>Fetch the submodule %1</source>
        <translation>获取子模块 %1</translation>
    </message>
    <message>
        <source>This project is from about %1, so it gets the versions of that time.</source>
        <translation>这个项目大约写于 %1，因此安装当时的版本。</translation>
    </message>
    <message>
        <source>Some files are only Git LFS pointers, which stand in for large files. Download the real ones from the repository&apos;s page: %1</source>
        <translation>有些文件只是 Git LFS 指针，并不是真正的大文件。请到仓库页面下载真正的文件：%1</translation>
    </message>
    <message>
        <source>You can choose another version.</source>
        <translation>你也可以选择其他版本。</translation>
    </message>
    <message>
        <source>The project asks for %1, and this environment keeps its PyTorch %2.</source>
        <translation>项目要求 %1，这个环境保留现有的 PyTorch %2。</translation>
    </message>
    <message>
        <source>The project asks for %1, which cannot be installed here, so it gets PyTorch %2, the nearest that can.</source>
        <translation>项目要求 %1，但它无法在这里安装，因此改用最接近的 PyTorch %2。</translation>
    </message>
    <message>
        <source>The project asks for %1, but Torch Setup installs no PyTorch before %2, so it gets %3, the nearest that works here.</source>
        <translation>项目要求 %1，但 Torch Setup 不安装 %2 之前的 PyTorch，因此改用这里能用的最接近的版本 %3。</translation>
    </message>
    <message>
        <source>The project asks for %1, which does not run on %2, so it gets PyTorch %3, the nearest that does.</source>
        <translation>项目要求 %1，但它不能在 %2 上运行，因此改用能运行的最接近的 PyTorch %3。</translation>
    </message>
    <message>
        <source>Only PyTorch, Python and the best-known libraries are chosen by the date. For the other packages, that takes uv and an index that tells their dates.</source>
        <translation>只有 PyTorch、Python 和最常用的库按日期选择。其他包要按日期选择，需要 uv 和提供上传日期的软件源。</translation>
    </message>
    <message>
        <source>Take the published wheel of %1, which may differ from the code in git.</source>
        <translation>改用 %1 已发布的 wheel，它可能与 git 中的代码不同。</translation>
    </message>
    <message>
        <source>This folder holds %1 projects, each with its own packages. Which one do you want to run?</source>
        <translation>这个文件夹里有 %1 个项目，各自需要不同的包。你要运行哪一个？</translation>
    </message>
    <message>
        <source>See %1.</source>
        <translation>位置：%1。</translation>
    </message>
    <message>
        <source>Only other scripts of the project need these, so they are not installed: %1.</source>
        <translation>只有项目的其他脚本才需要这些模块，因此不安装：%1。</translation>
    </message>
    <message>
        <source>Add the project&apos;s optional part &quot;%1&quot;.</source>
        <translation>添加项目的可选部分“%1”。</translation>
    </message>
    <message>
        <source>That folder is empty.</source>
        <translation>该文件夹是空的。</translation>
    </message>
    <message>
        <source>The project has no script &quot;%1&quot;.</source>
        <translation>项目中没有脚本“%1”。</translation>
    </message>
    <message>
        <source>The repository&apos;s server sent files that are incomplete or damaged.</source>
        <translation>仓库服务器发来的文件不完整或已损坏。</translation>
    </message>
    <message>
        <source>Try again.</source>
        <translation>请重试。</translation>
    </message>
    <message>
        <source>The repository has no branch or tag &quot;%1&quot;.</source>
        <translation>仓库中没有分支或标签“%1”。</translation>
    </message>
    <message>
        <source>Check the address.</source>
        <translation>请检查地址。</translation>
    </message>
    <message>
        <source>You can also download the project&apos;s ZIP in your browser, and give that.</source>
        <translation>你也可以用浏览器下载项目的 ZIP 文件，再选择它。</translation>
    </message>
    <message>
        <source>There is no public git repository at %1.</source>
        <translation>%1 不是公开的 git 仓库。</translation>
    </message>
    <message>
        <source>The repository at %1 could not be downloaded.</source>
        <translation>无法获取 %1 的仓库。</translation>
    </message>
    <message>
        <source>The repository&apos;s server says: %1</source>
        <translation>仓库服务器返回：%1</translation>
    </message>
    <message>
        <source>Downloading the project: %1 so far...</source>
        <translation>正在获取项目：已下载 %1…</translation>
    </message>
    <message>
        <source>Unpack it yourself, and give the folder.</source>
        <translation>请自行解压，再选择解压后的文件夹。</translation>
    </message>
    <message>
        <source>%1 is locked with a password.</source>
        <translation>%1 有密码保护。</translation>
    </message>
    <message>
        <source>The names in %1 are not in UTF-8.</source>
        <translation>%1 中的文件名不是 UTF-8 编码。</translation>
    </message>
    <message>
        <source>%1 is not empty, and your files there are never overwritten.</source>
        <translation>%1 不是空文件夹，你在其中的文件不会被覆盖。</translation>
    </message>
    <message>
        <source>Put the project into %1.</source>
        <translation>把项目放到 %1。</translation>
    </message>
    <message>
        <source>Unpacking the project...</source>
        <translation>正在解压项目…</translation>
    </message>
    <message>
        <source>%1 cannot be downloaded without a network.</source>
        <translation>没有网络，无法下载 %1。</translation>
    </message>
    <message>
        <source>Give the project&apos;s ZIP or its folder.</source>
        <translation>请选择项目的 ZIP 文件或文件夹。</translation>
    </message>
    <message>
        <source>Fetching the project...</source>
        <translation>正在获取项目…</translation>
    </message>
    <message>
        <source>These submodules of the project are empty, and cannot be downloaded without a network: %1</source>
        <translation>项目的这些子模块是空的，没有网络，无法下载：%1</translation>
    </message>
    <message>
        <source>A ZIP does not say which commits of its submodules it needs, so the newest are downloaded: %1</source>
        <translation>ZIP 文件没有记录子模块的提交版本，因此获取最新的：%1</translation>
    </message>
    <message>
        <source>The project&apos;s folder is %1</source>
        <translation>项目文件夹是 %1</translation>
    </message>
    <message>
        <source>Some of the project&apos;s files are left out, since they are links or have names that cannot be used here: %1</source>
        <translation>项目的一些文件是链接，或者文件名在这里不能使用，因此被略过：%1</translation>
    </message>
    <message>
        <source>A folder to put the project into is only for a ZIP file or an address.</source>
        <translation>只有项目是 ZIP 文件或地址时，才能指定存放它的文件夹。</translation>
    </message>
    <message>
        <source>Its address cannot be told from the project&apos;s files.</source>
        <translation>无法从项目文件中得知它的地址。</translation>
    </message>
    <message>
        <source>The project has more than %1 or %2 files, which is more than Torch Setup unpacks.</source>
        <translation>项目超过了 %1 或 %2 个文件，Torch Setup 不解压这么大的项目。</translation>
    </message>
    <message>
        <source>Unpack or clone it yourself, and give its folder.</source>
        <translation>请自行解压或克隆，再选择它的文件夹。</translation>
    </message>
    <message>
        <source>The project has a file whose name leads out of its folder, so nothing was unpacked: %1</source>
        <translation>项目中有一个文件的路径指向项目文件夹之外，因此没有解压任何内容：%1</translation>
    </message>
    <message>
        <source>Get the project from its authors&apos; own page.</source>
        <translation>请从作者自己的页面获取项目。</translation>
    </message>
    <message>
        <source>A project&apos;s folder, ZIP file or git address, or a file that lists its packages. Repeatable.</source>
        <translation>项目的文件夹、ZIP 文件或 git 地址，或列出其依赖包的文件。可重复。</translation>
    </message>
    <message>
        <source>The folder for the files of a project that is a ZIP or an address.</source>
        <translation>项目是 ZIP 文件或地址时，存放其文件的文件夹。</translation>
    </message>
    <message>
        <source>The project&apos;s script that you will run. Repeatable.</source>
        <translation>你要运行的项目脚本。可重复。</translation>
    </message>
    <message>
        <source>Take this package&apos;s published wheel, in place of the project&apos;s git address. Repeatable.</source>
        <translation>使用这个包已发布的 wheel，而不用项目给出的 git 地址。可重复。</translation>
    </message>
    <message>
        <source>Take the versions of that day, such as 2021-06-01, or of today.</source>
        <translation>使用某一天的版本，例如 2021-06-01；today 表示今天。</translation>
    </message>
    <message>
        <source>%1 could not be compiled.</source>
        <translation>无法编译 %1。</translation>
    </message>
    <message>
        <source>Compile %1 in the project&apos;s folder</source>
        <translation>在项目文件夹中编译 %1</translation>
    </message>
    <message>
        <source>Choose the scripts that you will run</source>
        <translation>选择你要运行的脚本</translation>
    </message>
    <message>
        <source>A project&apos;s folder, its ZIP file, or its address</source>
        <translation>项目的文件夹、ZIP 文件或地址</translation>
    </message>
    <message>
        <source>Another folder for the project&apos;s files, if you want one</source>
        <translation>另选一个存放项目文件的文件夹（可不填）</translation>
    </message>
    <message>
        <source>Install the published %1</source>
        <translation>安装已发布的 %1</translation>
    </message>
    <message>
        <source>You can take today&apos;s versions instead.</source>
        <translation>你也可以改用现在的版本。</translation>
    </message>
    <message>
        <source>The versions are those of %1, when packages began to support Python %2.</source>
        <translation>使用 %1 的版本，那时各个包刚开始支持 Python %2。</translation>
    </message>
    <message>
        <source>The project itself could not be built. Its Python code can still be imported, and may run.</source>
        <translation>项目本身编译失败。它的 Python 代码仍然可以导入，也可能能够运行。</translation>
    </message>
    <message>
        <source>Put its files into:</source>
        <translation>把项目文件放到：</translation>
    </message>
    <message>
        <source>Put -- before the command, as in: torch-setup run -- python train.py</source>
        <translation>请在命令前加上 --，例如：torch-setup run -- python train.py</translation>
    </message>
    <message>
        <source>The interpreter that you chose for this folder stays. To replace it, add --yes.</source>
        <translation>保留了你为这个文件夹选择的解释器。要替换它，请加上 --yes。</translation>
    </message>
    <message>
        <source>Run a command in an environment, and fix what stops it.</source>
        <translation>在环境中运行命令，并修复途中的报错。</translation>
    </message>
    <message>
        <source>Also allow the edits of the project&apos;s files that are shown.</source>
        <translation>同时允许按显示的内容修改项目文件。</translation>
    </message>
    <message>
        <source>Running it again...</source>
        <translation>正在重新运行…</translation>
    </message>
    <message>
        <source>Not done: %1</source>
        <translation>未执行：%1</translation>
    </message>
    <message>
        <source>To allow it, add %1.</source>
        <translation>要允许，请加上 %1。</translation>
    </message>
    <message>
        <source>The fix: %1</source>
        <translation>修复方法：%1</translation>
    </message>
    <message>
        <source>The fix is in place. The script had run for long, so it was not started again: that might overwrite its results.</source>
        <translation>修复已完成。脚本之前运行了很久，重新运行可能会覆盖已有的结果，所以没有再次启动。</translation>
    </message>
    <message>
        <source>One undo takes back all that this run has changed: %1</source>
        <translation>撤销一次即可还原本次运行的全部改动：%1</translation>
    </message>
    <message>
        <source>The message asks for %1.</source>
        <translation>报错信息要求 %1。</translation>
    </message>
    <message>
        <source>%1 no longer works from %2 on.</source>
        <translation>从 %2 起，%1 不再能运行。</translation>
    </message>
    <message>
        <source>%1 is from %2, and these are newer: %3</source>
        <translation>%1 发布于 %2 年，而这些包比它新：%3</translation>
    </message>
    <message>
        <source>Give %1 the packages of %2.</source>
        <translation>为 %1 安装 %2 时的依赖包。</translation>
    </message>
    <message>
        <source>%2 in place of %1</source>
        <translation>用 %2 代替 %1</translation>
    </message>
    <message>
        <source>In the code, write %1.</source>
        <translation>在代码中%1。</translation>
    </message>
    <message>
        <source>Repair the environment.</source>
        <translation>修复环境。</translation>
    </message>
    <message>
        <source>Let model files run their code in this environment. Do that only if you trust them.</source>
        <translation>允许模型文件在这个环境中运行自带的代码。只有在你信任这些文件时才这样做。</translation>
    </message>
    <message>
        <source>This error is not one that Torch Setup knows.</source>
        <translation>Torch Setup 不认识这个报错。</translation>
    </message>
    <message>
        <source>It may be a bug in the code, or in its data. Look at %1</source>
        <translation>可能是代码或数据本身的问题。请查看 %1</translation>
    </message>
    <message>
        <source>Search the project&apos;s issues for this line: %1</source>
        <translation>请在项目的 Issues 中搜索这一行：%1</translation>
    </message>
    <message>
        <source>If there are lines from &quot;Traceback&quot; on, give them too. Otherwise check the environment itself.</source>
        <translation>如果有从“Traceback”开始的内容，请一并提供；否则请直接检查环境。</translation>
    </message>
    <message>
        <source>Install %1.</source>
        <translation>安装 %1。</translation>
    </message>
    <message>
        <source>Set the variable %1 for this project. In a terminal, that is: %2</source>
        <translation>为这个项目设置环境变量 %1。在终端中的写法是：%2</translation>
    </message>
    <message>
        <source>%1 was looked for in the package %2.</source>
        <translation>已在 %2 包中查找 %1。</translation>
    </message>
    <message>
        <source>%1 removed %2 in version %3.</source>
        <translation>%1 在 %3 版中删除了 %2。</translation>
    </message>
    <message>
        <source>%1 has %2 only from version %3 on.</source>
        <translation>%1 从 %3 版起才有 %2。</translation>
    </message>
    <message>
        <source>The program is %1.</source>
        <translation>这个程序是 %1。</translation>
    </message>
    <message>
        <source>The folder is %1</source>
        <translation>这个文件夹是 %1</translation>
    </message>
    <message>
        <source>It is expected at %1</source>
        <translation>它应该位于 %1</translation>
    </message>
    <message>
        <source>Start the script from the folder %1, where that path leads to a file.</source>
        <translation>请在文件夹 %1 中启动脚本，在那里这个路径能找到文件。</translation>
    </message>
    <message>
        <source>%1 is in the folder %2.</source>
        <translation>%1 在文件夹 %2 中。</translation>
    </message>
    <message>
        <source>Add the empty file %1, so that the installed %2 no longer hides the project&apos;s folder.</source>
        <translation>添加空文件 %1，这样已安装的 %2 就不会再遮住项目的文件夹。</translation>
    </message>
    <message>
        <source>Windows has no module %1.</source>
        <translation>Windows 没有 %1 模块。</translation>
    </message>
    <message>
        <source>The module is %1.</source>
        <translation>这个模块是 %1。</translation>
    </message>
    <message>
        <source>The name is %1.</source>
        <translation>这个名字是 %1。</translation>
    </message>
    <message>
        <source>Install it from its makers, as the project&apos;s README or theirs says: %1</source>
        <translation>请按照项目或其作者的 README，从作者处安装：%1</translation>
    </message>
    <message>
        <source>Build and install the project&apos;s own packages.</source>
        <translation>编译并安装项目自带的包。</translation>
    </message>
    <message>
        <source>%1 is installed, but %2 was not found.</source>
        <translation>已安装 %1，但找不到 %2。</translation>
    </message>
    <message>
        <source>Use %1, if your card and your Python allow that.</source>
        <translation>如果你的显卡和 Python 支持，请使用 %1。</translation>
    </message>
    <message>
        <source>Change to PyTorch %1.</source>
        <translation>换成 PyTorch %1。</translation>
    </message>
    <message>
        <source>Nothing more can be changed here by itself. A new environment from Torch Setup avoids this.</source>
        <translation>这里已经没有可以自动修复的内容。用 Torch Setup 新建一个环境可以避免这个问题。</translation>
    </message>
    <message>
        <source>Run the project with Torch Setup, which can try other versions and offer an edit.</source>
        <translation>请用 Torch Setup 运行这个项目，它可以尝试其他版本，并给出代码修改建议。</translation>
    </message>
    <message>
        <source>%1 has been changed meanwhile, and that would be lost.</source>
        <translation>%1 在此期间被修改过，继续操作会丢失这些修改。</translation>
    </message>
    <message>
        <source>The file was left as it is.</source>
        <translation>文件保持原样。</translation>
    </message>
    <message>
        <source>The later fixes of that run were taken back, and the earlier ones stay.</source>
        <translation>那次运行中较晚的修复已撤销，较早的仍然保留。</translation>
    </message>
    <message>
        <source>%1 is not valid JSON in UTF-8, so it was left as it is.</source>
        <translation>%1 不是有效的 UTF-8 JSON 文件，所以没有改动它。</translation>
    </message>
    <message>
        <source>Select this environment&apos;s Python in the editor yourself.</source>
        <translation>请在编辑器中手动选择这个环境的 Python。</translation>
    </message>
    <message>
        <source>No environment was set up for this folder, and none is active.</source>
        <translation>没有为这个文件夹创建过环境，当前也没有激活任何环境。</translation>
    </message>
    <message>
        <source>A quotation mark in the command is not closed.</source>
        <translation>命令中有引号没有配对。</translation>
    </message>
    <message>
        <source>The command names no program.</source>
        <translation>命令中没有要运行的程序。</translation>
    </message>
    <message>
        <source>Only a real shell can run this, so nothing was started: %1</source>
        <translation>这一行只有真正的 shell 才能运行，所以什么都没有启动：%1</translation>
    </message>
    <message>
        <source>Give the python command alone, with the values in place of each $NAME.</source>
        <translation>请只输入 python 命令，并把每个 $NAME 换成实际的值。</translation>
    </message>
    <message>
        <source>There is no program &quot;%1&quot; in this environment.</source>
        <translation>这个环境中没有程序“%1”。</translation>
    </message>
    <message>
        <source>Check its spelling, or add the package that brings it.</source>
        <translation>请检查拼写，或添加提供这个程序的包。</translation>
    </message>
    <message>
        <source>There is no folder %1.</source>
        <translation>文件夹 %1 不存在。</translation>
    </message>
    <message>
        <source>%1 of %2 of memory in use</source>
        <translation>显存已用 %1，共 %2</translation>
    </message>
    <message>
        <source>%1% busy</source>
        <translation>使用率 %1%</translation>
    </message>
    <message>
        <source>Looking through the releases of %1...</source>
        <translation>正在查看 %1 的各个版本…</translation>
    </message>
    <message>
        <source>The script ran for %1 before it failed, and a new start may overwrite its results. Run it again?</source>
        <translation>脚本运行了 %1 后才出错，重新运行可能会覆盖已有的结果。要重新运行吗？</translation>
    </message>
    <message>
        <source>This fix is not possible here: %1</source>
        <translation>这个修复方法在这里行不通：%1</translation>
    </message>
    <message>
        <source>Working out this fix: %1</source>
        <translation>正在准备这个修复：%1</translation>
    </message>
    <message>
        <source>That would change nothing here.</source>
        <translation>这在这里不会带来任何改变。</translation>
    </message>
    <message>
        <source>This fix did not get the script further, and was taken back: %1</source>
        <translation>这个修复没有让脚本多运行一步，已撤销：%1</translation>
    </message>
    <message>
        <source>Give the folder that holds the project&apos;s files.</source>
        <translation>请指定存放项目文件的文件夹。</translation>
    </message>
    <message>
        <source>This folder&apos;s settings now name this environment. If you have picked another Python for it in VS Code before, that one still wins:</source>
        <translation>这个文件夹的设置已指向这个环境。如果你以前在 VS Code 中为它选过别的 Python，仍会以那个为准：</translation>
    </message>
    <message>
        <source>PyCharm uses this environment for every project that you open before you close it. If it was running already, select the environment yourself:</source>
        <translation>在关闭 PyCharm 之前，你打开的每个项目都会使用这个环境。如果 PyCharm 已经在运行，请手动选择环境：</translation>
    </message>
    <message>
        <source>In %1, this folder uses %2. This environment will take its place.</source>
        <translation>在 %1 中，这个文件夹使用的是 %2，它将被换成这个环境。</translation>
    </message>
    <message>
        <source>Only PyCharm&apos;s own settings can change that back.</source>
        <translation>只能在 PyCharm 的设置中改回去。</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>&amp;Edit my files, and run again</source>
        <translation>修改我的文件并重新运行(&amp;E)</translation>
    </message>
    <message>
        <source>Fi&amp;x it, and run again</source>
        <translation>修复并重新运行(&amp;X)</translation>
    </message>
    <message>
        <source>Run it a&amp;gain</source>
        <translation>重新运行(&amp;G)</translation>
    </message>
    <message>
        <source>Run your project</source>
        <translation>运行你的项目</translation>
    </message>
    <message>
        <source>If it stops with an error, Torch Setup looks for the cause and offers a fix.</source>
        <translation>如果运行出错，Torch Setup 会查找原因并给出修复方法。</translation>
    </message>
    <message>
        <source>The project&apos;s folder</source>
        <translation>项目文件夹</translation>
    </message>
    <message>
        <source>The command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>If the script asks something, type the answer here and press Enter</source>
        <translation>如果脚本要求输入，请在这里输入并按回车</translation>
    </message>
    <message>
        <source>The script is ended, and what it has not saved is lost.</source>
        <translation>脚本会被终止，尚未保存的内容会丢失。</translation>
    </message>
    <message>
        <source>Choose the folder that holds the project&apos;s files.</source>
        <translation>请选择存放项目文件的文件夹。</translation>
    </message>
    <message>
        <source>The script stopped with an error.</source>
        <translation>脚本出错停止了。</translation>
    </message>
    <message>
        <source>Its last lines are below.</source>
        <translation>它最后的输出在下面。</translation>
    </message>
    <message>
        <source>You stopped it.</source>
        <translation>你已停止运行。</translation>
    </message>
    <message>
        <source>The script ran to its end.</source>
        <translation>脚本已运行完毕。</translation>
    </message>
    <message>
        <source>The fix is in place. Press Run when you have saved the results that you need.</source>
        <translation>修复已完成。请先保存需要的结果，再点“运行”。</translation>
    </message>
    <message>
        <source>The fixes were taken back.</source>
        <translation>修复已撤销。</translation>
    </message>
    <message>
        <source>Br&amp;owse...</source>
        <translation>浏览(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>What the fix changes</source>
        <translation>修复会改动的内容</translation>
    </message>
    <message>
        <source>&amp;No</source>
        <translation>不用了(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Undo these fixes</source>
        <translation>撤销这些修复(&amp;U)</translation>
    </message>
    <message>
        <source>The script&apos;s output</source>
        <translation>脚本的输出</translation>
    </message>
    <message>
        <source>This model stays unless you name it: %1</source>
        <translation>这个模型会保留，除非你指定删除它：%1</translation>
    </message>
    <message>
        <source>This model stays, since Torch Setup did not download it: %1</source>
        <translation>这个模型不是 Torch Setup 下载的，会保留：%1</translation>
    </message>
    <message>
        <source>Get pretrained models for an environment. With no MODEL, those that its project names.</source>
        <translation>为环境下载预训练模型。不写 MODEL 时，下载其项目用到的模型。</translation>
    </message>
    <message>
        <source>Put the project&apos;s own files into the bundle too.</source>
        <translation>把项目自己的文件也放进离线包。</translation>
    </message>
    <message>
        <source>The project loads these models, which are downloaded only if you name them:</source>
        <translation>项目会加载这些模型。只有你指定的才会下载：</translation>
    </message>
    <message>
        <source>What the README says to download by hand</source>
        <translation>README 要求手动下载的内容</translation>
    </message>
    <message>
        <source>The project asks for %1, and %2 is installed.</source>
        <translation>项目要求 %1，而已安装的是 %2。</translation>
    </message>
    <message>
        <source>%1 is only in these versions of %2: %3.</source>
        <translation>只有这些版本的 %2 才有 %1：%3。</translation>
    </message>
    <message>
        <source>Fetch %1 with Torch Setup.</source>
        <translation>用 Torch Setup 下载 %1。</translation>
    </message>
    <message>
        <source>The model %1 has no %2.</source>
        <translation>模型 %1 中没有 %2。</translation>
    </message>
    <message>
        <source>Its page lists its files.</source>
        <translation>模型页面上列出了它的文件。</translation>
    </message>
    <message>
        <source>%1 holds several files of weights: %2</source>
        <translation>%1 中有多个权重文件：%2</translation>
    </message>
    <message>
        <source>Name the one that you need, as in %1</source>
        <translation>请指定你需要的那个，例如 %1</translation>
    </message>
    <message>
        <source>The model %1 has no files that PyTorch loads.</source>
        <translation>模型 %1 中没有 PyTorch 能加载的文件。</translation>
    </message>
    <message>
        <source>%1 is given only to people who have accepted its licence.</source>
        <translation>必须先接受 %1 的许可协议才能下载它。</translation>
    </message>
    <message>
        <source>Accept it at %1, and log in with &quot;hf auth login&quot; in the environment&apos;s terminal. Your token goes only to Hugging Face itself, so a mirror cannot help.</source>
        <translation>请在 %1 接受协议，然后在环境的终端中用“hf auth login”登录。你的令牌只会发给 Hugging Face 官网，所以不能通过镜像下载。</translation>
    </message>
    <message>
        <source>Hugging Face has had too many requests from your network.</source>
        <translation>你所在的网络向 Hugging Face 发出的请求太多了。</translation>
    </message>
    <message>
        <source>Try again in %1.</source>
        <translation>请在 %1 后重试。</translation>
    </message>
    <message>
        <source>it only leads to another site</source>
        <translation>它只是跳转到别的网站</translation>
    </message>
    <message>
        <source>The model %1 was not found.</source>
        <translation>找不到模型 %1。</translation>
    </message>
    <message>
        <source>Check its spelling. For a private model, log in first with: hf auth login</source>
        <translation>请检查拼写。如果是私有模型，请先登录：hf auth login</translation>
    </message>
    <message>
        <source>No source of models answered for %1.</source>
        <translation>下载 %1 时，所有模型下载源都没有响应。</translation>
    </message>
    <message>
        <source>Check your connection or your proxy, or take the model from a bundle.</source>
        <translation>请检查网络或代理，或者从离线包获取模型。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not the name of a model.</source>
        <translation>“%1”不是模型的名称。</translation>
    </message>
    <message>
        <source>Give a name such as google-bert/bert-base-uncased, or resnet50.</source>
        <translation>请输入类似 google-bert/bert-base-uncased 或 resnet50 的名称。</translation>
    </message>
    <message>
        <source>size unknown</source>
        <translation>大小未知</translation>
    </message>
    <message>
        <source>No model is chosen.</source>
        <translation>还没有选择模型。</translation>
    </message>
    <message>
        <source>These models are already on this computer.</source>
        <translation>这些模型已经在这台电脑上了。</translation>
    </message>
    <message>
        <source>The models are in place.</source>
        <translation>模型已下载好。</translation>
    </message>
    <message>
        <source>Name the project whose code the bundle should hold.</source>
        <translation>请指定要放进离线包的项目。</translation>
    </message>
    <message>
        <source>No such version works with this PyTorch and this Python.</source>
        <translation>这个范围内没有能与当前 PyTorch 和 Python 一起使用的版本。</translation>
    </message>
    <message>
        <source>Asking about the models...</source>
        <translation>正在查询模型…</translation>
    </message>
    <message>
        <source>Models go to %1, where only %2 is free.</source>
        <translation>模型会保存到 %1，那里只剩 %2 的空间。</translation>
    </message>
    <message>
        <source>Keep them in %1.</source>
        <translation>改存到 %1。</translation>
    </message>
    <message>
        <source>Hugging Face did not answer, so the project could not download its models there.</source>
        <translation>Hugging Face 没有响应，项目将无法从那里下载模型。</translation>
    </message>
    <message>
        <source>Let it use the mirror %1.</source>
        <translation>让它使用镜像 %1。</translation>
    </message>
    <message>
        <source>in the bundle</source>
        <translation>在离线包中</translation>
    </message>
    <message>
        <source>Delete the model %1</source>
        <translation>删除模型 %1</translation>
    </message>
    <message>
        <source>Torch Setup did not download %1, so it does not delete it.</source>
        <translation>%1 不是 Torch Setup 下载的，所以不会删除它。</translation>
    </message>
    <message>
        <source>Its code is %1.</source>
        <translation>提取码是 %1。</translation>
    </message>
    <message>
        <source>It goes into %1</source>
        <translation>下载后放到 %1</translation>
    </message>
    <message>
        <source>A model to get, or all for those that the project names. Repeatable.</source>
        <translation>要下载的模型；all 表示项目用到的所有模型。可重复使用。</translation>
    </message>
    <message>
        <source>Keep this environment&apos;s models there.</source>
        <translation>把这个环境的模型保存在该文件夹。</translation>
    </message>
    <message>
        <source>Hugging Face or a mirror of it: an address or a listed name. Repeatable.</source>
        <translation>Hugging Face 或其镜像：网址或列表中的名称。可重复使用。</translation>
    </message>
    <message>
        <source>Add the project&apos;s %1 files (%2), without .git and .env</source>
        <translation>加入项目的 %1 个文件（%2），不含 .git 和 .env</translation>
    </message>
    <message>
        <source>Let this environment load the models on disk without waiting for a network</source>
        <translation>让这个环境在断网时直接加载本地模型</translation>
    </message>
    <message>
        <source>, and keep its models in %1</source>
        <translation>，并把模型保存在 %1</translation>
    </message>
    <message>
        <source>, and use the mirror %1, which is not sent your saved login</source>
        <translation>，并使用镜像 %1（不会把你保存的登录信息发给它）</translation>
    </message>
    <message>
        <source>Get the model %1 into %2</source>
        <translation>把模型 %1 下载到 %2</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>The project loads these models. Tick those that you want to get now:</source>
        <translation>项目会加载这些模型。请勾选现在要下载的：</translation>
    </message>
    <message>
        <source>Another folder for the models, if you want one</source>
        <translation>如果想把模型放在别的文件夹，请填在这里</translation>
    </message>
    <message>
        <source>The address of a mirror of Hugging Face, if you want a certain one</source>
        <translation>如果想指定 Hugging Face 镜像，请填写它的网址</translation>
    </message>
    <message>
        <source>Where models go, and where they come from</source>
        <translation>模型的保存位置和下载源</translation>
    </message>
    <message>
        <source>Get models</source>
        <translation>下载模型</translation>
    </message>
    <message>
        <source>From Hugging Face or its mirror, whichever is faster. Your scripts then find them by themselves.</source>
        <translation>从 Hugging Face 或其镜像中较快的一个下载。之后你的脚本会自动找到它们。</translation>
    </message>
    <message>
        <source>&amp;Get them</source>
        <translation>下载(&amp;G)</translation>
    </message>
    <message>
        <source>Tick the models to delete. Those that Torch Setup did not download are only shown:</source>
        <translation>请勾选要删除的模型。不是 Torch Setup 下载的模型只显示，不能删除：</translation>
    </message>
    <message>
        <source>Names of models, such as: google-bert/bert-base-uncased resnet50</source>
        <translation>模型名称，例如：google-bert/bert-base-uncased resnet50</translation>
    </message>
    <message>
        <source>Get mo&amp;dels</source>
        <translation>下载模型(&amp;D)</translation>
    </message>
    <message>
        <source>Do it on that Linux computer. HOST may be a name from your SSH settings.</source>
        <translation>在那台 Linux 电脑上执行。HOST 可以是 SSH 配置中的别名。</translation>
    </message>
    <message>
        <source>A file of SSH settings, in place of your usual one.</source>
        <translation>SSH 配置文件，用来代替平时那份。</translation>
    </message>
    <message>
        <source>Do it in that WSL distribution.</source>
        <translation>在那个 WSL 发行版中执行。</translation>
    </message>
    <message>
        <source>Give either --ssh or --wsl. --ssh-config goes only with --ssh.</source>
        <translation>--ssh 和 --wsl 只能选一个。--ssh-config 只能与 --ssh 一起使用。</translation>
    </message>
    <message>
        <source>--%1 does not go with another computer.</source>
        <translation>--%1 不能用于另一台电脑。</translation>
    </message>
    <message>
        <source>To accept it, run this command in a terminal and answer yes.</source>
        <translation>如要接受，请在终端中运行这条命令并回答 yes。</translation>
    </message>
    <message>
        <source>That computer asks for a password, and there is no terminal to ask on.</source>
        <translation>那台电脑需要密码，但这里没有可以输入密码的终端。</translation>
    </message>
    <message>
        <source>Run this command in a terminal, or set up an SSH key.</source>
        <translation>请在终端中运行这条命令，或配置 SSH 密钥。</translation>
    </message>
    <message>
        <source>The bundle&apos;s %1 needs a newer Linux than this one, which has glibc %2.</source>
        <translation>离线包中的 %1 需要更新的 Linux，本机的 glibc 是 %2。</translation>
    </message>
    <message>
        <source>Save this computer&apos;s profile, and make the bundle again with it.</source>
        <translation>请保存这台电脑的配置文件，再用它重新制作离线包。</translation>
    </message>
    <message>
        <source>%1 is not the file that was expected.</source>
        <translation>%1 与预期的文件不符。</translation>
    </message>
    <message>
        <source>Choose another conda channel.</source>
        <translation>请换一个 conda 频道。</translation>
    </message>
    <message>
        <source>No index has uv %1 for Linux, so pip is used there.</source>
        <translation>软件源中都没有 Linux 版 uv %1，因此在那边使用 pip。</translation>
    </message>
    <message>
        <source>Torch Setup&apos;s program for Linux is missing.</source>
        <translation>缺少 Torch Setup 的 Linux 版程序。</translation>
    </message>
    <message>
        <source>This is a cluster&apos;s login node. It has no GPU, so the card of the compute nodes must be named.</source>
        <translation>这是集群的登录节点，没有 GPU，因此需要指明计算节点的显卡。</translation>
    </message>
    <message>
        <source>Name that card, such as A100.</source>
        <translation>请写出显卡型号，例如 A100。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a driver&apos;s version, such as 560.94.</source>
        <translation>“%1”不是驱动版本号，正确的写法如 560.94。</translation>
    </message>
    <message>
        <source>That computer&apos;s processor is %1. Torch Setup works only on x86-64.</source>
        <translation>那台电脑的处理器是 %1，而 Torch Setup 只支持 x86-64。</translation>
    </message>
    <message>
        <source>Install PyTorch there by hand, as the computer&apos;s maker describes.</source>
        <translation>请按厂商的说明在那边手动安装 PyTorch。</translation>
    </message>
    <message>
        <source>WSL uses the driver of Windows. Install or update it there, and never install one inside WSL.</source>
        <translation>WSL 使用 Windows 的驱动。请在 Windows 中安装或更新驱动，切勿在 WSL 里安装。</translation>
    </message>
    <message>
        <source>The GPU cannot be checked from here. After the install, run this on a node with the GPU:</source>
        <translation>在这里无法验证 GPU。安装后，请在有 GPU 的节点上运行：</translation>
    </message>
    <message>
        <source>The compute nodes are assumed to have driver %1 or newer.</source>
        <translation>假定计算节点的驱动不低于 %1。</translation>
    </message>
    <message>
        <source>An environment has thousands of files, so it needs a folder of its own.</source>
        <translation>一个环境有成千上万个文件，需要单独的文件夹。</translation>
    </message>
    <message>
        <source>Put it into %1.</source>
        <translation>把它放到 %1。</translation>
    </message>
    <message>
        <source>%1 is on a drive of Windows, where an environment is very slow in WSL.</source>
        <translation>%1 位于 Windows 的磁盘上，在 WSL 中使用那里的环境会非常慢。</translation>
    </message>
    <message>
        <source>About %1 of disk space</source>
        <translation>约占 %1 磁盘空间</translation>
    </message>
    <message>
        <source>%1, and %2 is free</source>
        <translation>%1，剩余 %2</translation>
    </message>
    <message>
        <source>About %1</source>
        <translation>约 %1</translation>
    </message>
    <message>
        <source>%1, and the project&apos;s packages</source>
        <translation>%1，以及项目的依赖</translation>
    </message>
    <message>
        <source>None is used. The CPU is enough for learning and for small models.</source>
        <translation>不使用。学习和运行小模型，用 CPU 就够了。</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Space</source>
        <translation>空间</translation>
    </message>
    <message>
        <source>Open one yourself, and run this in it: %1</source>
        <translation>请自己打开一个终端，并在其中运行：%1</translation>
    </message>
    <message>
        <source>VS Code needs its extension &quot;%1&quot; for this.</source>
        <translation>VS Code 需要安装“%1”扩展。</translation>
    </message>
    <message>
        <source>VS Code 1.99 and later cannot connect to a Linux this old. Use 1.98, or the terminal.</source>
        <translation>VS Code 1.99 及更高版本无法连接这么旧的 Linux。请使用 1.98，或使用终端。</translation>
    </message>
    <message>
        <source>This was started earlier, and kept running there. It is not started again.</source>
        <translation>这项任务之前已经开始，并一直在那边运行，不会重新开始。</translation>
    </message>
    <message>
        <source>Windows has an NVIDIA card, but %1 does not see it.</source>
        <translation>Windows 有 NVIDIA 显卡，但 %1 中看不到它。</translation>
    </message>
    <message>
        <source>It needs WSL 2, and a current driver in Windows. Never install a driver inside WSL.</source>
        <translation>需要 WSL 2 和较新的 Windows 驱动。切勿在 WSL 里安装驱动。</translation>
    </message>
    <message>
        <source>Install them in %1, and check that PyTorch computes</source>
        <translation>把它们安装到 %1，并验证 PyTorch</translation>
    </message>
    <message>
        <source>It keeps running there if the connection drops. The same command then connects to it again.</source>
        <translation>即使连接中断，它也会在那边继续运行。再次运行同一条命令即可重新连上。</translation>
    </message>
    <message>
        <source>It may be ended when the connection closes, so keep Torch Setup open.</source>
        <translation>连接关闭时它可能被终止，请不要关闭 Torch Setup。</translation>
    </message>
    <message>
        <source>Send %1 the packages that it lacks</source>
        <translation>把 %1 缺少的包传过去</translation>
    </message>
    <message>
        <source>Copying uv and micromamba to %1...</source>
        <translation>正在把 uv 和 micromamba 复制到 %1…</translation>
    </message>
    <message>
        <source>uv and micromamba could not be copied there.</source>
        <translation>无法把 uv 和 micromamba 复制过去。</translation>
    </message>
    <message>
        <source>Copy the project to %1, without .git and .env. Newer files there stay</source>
        <translation>把项目复制到 %1（不含 .git 和 .env），那边较新的文件保持不变</translation>
    </message>
    <message>
        <source>%1 uses no network for this. This computer downloads the files, and sends them there.</source>
        <translation>%1 不联网。由这台电脑下载文件，再传过去。</translation>
    </message>
    <message>
        <source>Set the project up in WSL, the Linux inside Windows.</source>
        <translation>在 WSL（Windows 内置的 Linux）中配置这个项目。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not the name of a computer.</source>
        <translation>“%1”不是电脑的名称。</translation>
    </message>
    <message>
        <source>Write it as name@server, as name@server:2222, or as a name from your SSH settings.</source>
        <translation>请写成 name@server、name@server:2222，或 SSH 配置中的别名。</translation>
    </message>
    <message>
        <source>Connecting to %1...</source>
        <translation>正在连接 %1…</translation>
    </message>
    <message>
        <source>%1 runs %2, and Torch Setup can set up only Linux there.</source>
        <translation>%1 运行的是 %2，而 Torch Setup 只能远程配置 Linux。</translation>
    </message>
    <message>
        <source>Torch Setup could not be started on %1.</source>
        <translation>无法在 %1 上启动 Torch Setup。</translation>
    </message>
    <message>
        <source>It needs a Linux with glibc 2.17 or newer, and a home folder that allows programs.</source>
        <translation>需要 glibc 2.17 或更高版本的 Linux，并且主目录允许运行程序。</translation>
    </message>
    <message>
        <source>Copying Torch Setup to %1...</source>
        <translation>正在把 Torch Setup 复制到 %1…</translation>
    </message>
    <message>
        <source>The connection to %1 was lost.</source>
        <translation>与 %1 的连接已中断。</translation>
    </message>
    <message>
        <source>%1 changed or was damaged while it was copied.</source>
        <translation>%1 在复制过程中被修改或损坏。</translation>
    </message>
    <message>
        <source>this computer</source>
        <translation>这台电脑</translation>
    </message>
    <message>
        <source>Files that are newer there were left as they are: %1</source>
        <translation>那边较新的文件保持不变：%1</translation>
    </message>
    <message>
        <source>Some files were changed on both computers. The older ones there are kept as: %1</source>
        <translation>有些文件在两台电脑上都被修改过。那边较旧的文件已另存为：%1</translation>
    </message>
    <message>
        <source>The work there was ended from outside.</source>
        <translation>那边的任务被其他程序终止了。</translation>
    </message>
    <message>
        <source>You have not connected to this computer before. Check that its key is the one that its administrator gave you:</source>
        <translation>这是第一次连接这台电脑。请核对它的密钥是否与管理员给你的一致：</translation>
    </message>
    <message>
        <source>This computer has no ssh program.</source>
        <translation>这台电脑没有 ssh 程序。</translation>
    </message>
    <message>
        <source>In Windows&apos; Settings, open Optional features and add OpenSSH Client.</source>
        <translation>请在 Windows 的“设置”中打开“可选功能”，添加“OpenSSH 客户端”。</translation>
    </message>
    <message>
        <source>Install your distribution&apos;s OpenSSH client.</source>
        <translation>请安装你的发行版的 OpenSSH 客户端。</translation>
    </message>
    <message>
        <source>The key of %1 has changed, so this may be another computer. Nothing was sent to it.</source>
        <translation>%1 的密钥变了，它可能是另一台电脑。没有向它发送任何内容。</translation>
    </message>
    <message>
        <source>Ask its administrator. If the change is right, remove the old key with ssh-keygen -R.</source>
        <translation>请询问管理员。如果确实更换过密钥，请用 ssh-keygen -R 删除旧密钥。</translation>
    </message>
    <message>
        <source>The key of %1 was not accepted.</source>
        <translation>没有接受 %1 的密钥。</translation>
    </message>
    <message>
        <source>Connect once with ssh in a terminal, and check the key there.</source>
        <translation>请先在终端中用 ssh 连接一次，并在那里核对密钥。</translation>
    </message>
    <message>
        <source>%1 did not accept the user name, password or key.</source>
        <translation>%1 不接受这个用户名、密码或密钥。</translation>
    </message>
    <message>
        <source>Check them, and try again.</source>
        <translation>请检查后重试。</translation>
    </message>
    <message>
        <source>No connection to %1 could be made.</source>
        <translation>无法连接 %1。</translation>
    </message>
    <message>
        <source>Check the name and the port. From outside the campus, you may need its VPN.</source>
        <translation>请检查名称和端口。在校外可能需要连接学校的 VPN。</translation>
    </message>
    <message>
        <source>This computer has no Linux in WSL.</source>
        <translation>这台电脑的 WSL 中没有 Linux。</translation>
    </message>
    <message>
        <source>WSL is a part of Windows.</source>
        <translation>WSL 是 Windows 的功能。</translation>
    </message>
    <message>
        <source>To get one, run &quot;wsl --install&quot; in a terminal, as an administrator. Microsoft&apos;s command turns on virtualisation, downloads Ubuntu, and needs a restart. Then open Ubuntu once, and choose a user name.</source>
        <translation>如需安装，请以管理员身份在终端中运行“wsl --install”。微软的这条命令会开启虚拟化、下载 Ubuntu，并需要重启。之后请打开一次 Ubuntu，设置用户名。</translation>
    </message>
    <message>
        <source>WSL has no Linux named &quot;%1&quot;.</source>
        <translation>WSL 中没有名为“%1”的 Linux。</translation>
    </message>
    <message>
        <source>%1 did not start.</source>
        <translation>%1 没有启动。</translation>
    </message>
    <message>
        <source>Turn on virtualisation in the computer&apos;s firmware, run &quot;wsl --install --no-distribution&quot; as an administrator, and restart.</source>
        <translation>请在电脑的 BIOS 中开启虚拟化，以管理员身份运行“wsl --install --no-distribution”，然后重启。</translation>
    </message>
    <message>
        <source>Open it once from the Start menu, to see what it needs.</source>
        <translation>请从“开始”菜单打开它一次，看看它有什么提示。</translation>
    </message>
    <message>
        <source>%1 needs a PyTorch that this system is too old to load.</source>
        <translation>系统太旧，无法加载 %1 所需的 PyTorch。</translation>
    </message>
    <message>
        <source>This system is too old to load %1.</source>
        <translation>系统太旧，无法加载 %1。</translation>
    </message>
    <message>
        <source>Ask the administrator for a newer system, or for a container that has one.</source>
        <translation>请向管理员申请更新的系统，或带有更新系统的容器。</translation>
    </message>
    <message>
        <source>This Linux has glibc %1, so it can load no PyTorch after %2, and some other packages stay older too. PyTorch %3 needs glibc %4.</source>
        <translation>这个 Linux 的 glibc 是 %1，最高只能加载 PyTorch %2，其他一些包也只能用旧版本。PyTorch %3 需要 glibc %4。</translation>
    </message>
    <message>
        <source>This build needs a Linux with glibc %1 or newer, and this one has %2.</source>
        <translation>这个版本需要 glibc %1 或更高的 Linux，而本机是 %2。</translation>
    </message>
    <message>
        <source>This build of Torch Setup runs only on a Linux with the same libraries as this one. For other systems, make the bundle with the one Linux file.</source>
        <translation>这份 Torch Setup 只能在系统库与本机相同的 Linux 上运行。如需用于其他系统，请用 Linux 单文件版制作离线包。</translation>
    </message>
    <message>
        <source>List the files with their hashes</source>
        <translation>列出文件及其哈希值</translation>
    </message>
    <message>
        <source>%1 needs %2 of space, and your quota there has only %3 left.</source>
        <translation>%1 需要 %2 空间，而你在那里的配额只剩 %3。</translation>
    </message>
    <message>
        <source>Download sources</source>
        <translation>下载源</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>For a computer lab</source>
        <translation>机房批量安装</translation>
    </message>
    <message>
        <source>Save the result in:</source>
        <translation>结果保存到：</translation>
    </message>
    <message>
        <source>Also list those that cannot work here</source>
        <translation>同时列出本机无法使用的版本</translation>
    </message>
    <message>
        <source>Recommended.</source>
        <translation>推荐。</translation>
    </message>
    <message>
        <source>Libraries that must match PyTorch</source>
        <translation>必须与 PyTorch 配套的库</translation>
    </message>
    <message>
        <source>The code also uses these packages:</source>
        <translation>代码还用到以下依赖：</translation>
    </message>
    <message>
        <source>Another computer</source>
        <translation>另一台电脑</translation>
    </message>
    <message>
        <source>Drop it here</source>
        <translation>拖放到这里</translation>
    </message>
    <message>
        <source>What was done:</source>
        <translation>已做的修改：</translation>
    </message>
    <message>
        <source>Its command:</source>
        <translation>运行命令：</translation>
    </message>
    <message>
        <source>&amp;Run %1</source>
        <translation>运行 %1(&amp;R)</translation>
    </message>
    <message>
        <source>%1 is ready</source>
        <translation>%1 已就绪</translation>
    </message>
    <message>
        <source>%1 is not fully set up</source>
        <translation>%1 的部分依赖未装好</translation>
    </message>
    <message>
        <source>&amp;Delete the downloads</source>
        <translation>清理下载缓存(&amp;D)</translation>
    </message>
    <message>
        <source>Train a small &amp;example</source>
        <translation>训练一个小示例(&amp;E)</translation>
    </message>
    <message>
        <source>Use it from your own editor</source>
        <translation>在你自己的编辑器中使用</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Show the example&apos;s code</source>
        <translation>查看示例代码</translation>
    </message>
    <message>
        <source>Run a &amp;new project</source>
        <translation>运行新项目(&amp;N)</translation>
    </message>
    <message>
        <source>Installed packages</source>
        <translation>已安装的包</translation>
    </message>
    <message>
        <source>&amp;Run a script</source>
        <translation>运行脚本(&amp;R)</translation>
    </message>
    <message>
        <source>Pac&amp;kages</source>
        <translation>已装的包(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Open the folder</source>
        <translation>打开文件夹(&amp;O)</translation>
    </message>
    <message>
        <source>Copy Python&apos;s pat&amp;h</source>
        <translation>复制 Python 路径(&amp;H)</translation>
    </message>
    <message>
        <source>Which CUDA version do I have?</source>
        <translation>我的 CUDA 是哪个版本？</translation>
    </message>
    <message>
        <source>Run a project</source>
        <translation>运行项目</translation>
    </message>
    <message>
        <source>Torch Setup reads what it needs, shows you a plan, and sets it up.</source>
        <translation>Torch Setup 会读取项目的依赖，给出安装计划，然后配置好环境。</translation>
    </message>
    <message>
        <source>A &amp;ZIP file</source>
        <translation>ZIP 文件(&amp;Z)</translation>
    </message>
    <message>
        <source>As you downloaded it. You need not unpack it.</source>
        <translation>下载后直接使用，不必解压。</translation>
    </message>
    <message>
        <source>A f&amp;older</source>
        <translation>文件夹(&amp;O)</translation>
    </message>
    <message>
        <source>The one that holds the project&apos;s code.</source>
        <translation>项目代码所在的文件夹。</translation>
    </message>
    <message>
        <source>Or paste its address on GitHub or Gitee:</source>
        <translation>或粘贴它在 GitHub 或 Gitee 上的地址：</translation>
    </message>
    <message>
        <source>You can also drop any of these on this window.</source>
        <translation>也可以把它们直接拖到这个窗口里。</translation>
    </message>
    <message>
        <source>To start the project, type: %1</source>
        <translation>要运行项目，请输入：%1</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Show in &amp;folder</source>
        <translation>在文件夹中显示(&amp;F)</translation>
    </message>
    <message>
        <source>A Linux server that you reach with SSH, or the Linux in WSL.</source>
        <translation>通过 SSH 连接的 Linux 服务器，或 WSL 中的 Linux。</translation>
    </message>
    <message>
        <source>name@server, or the ssh command that you were given</source>
        <translation>name@server，或别人给你的 ssh 命令</translation>
    </message>
    <message>
        <source>A file of SSH settings, if it is not your usual one</source>
        <translation>SSH 配置文件（不用平时那份时才需要填写）</translation>
    </message>
    <message>
        <source>This is a cluster&apos;s login node. Which card do its compute nodes have?</source>
        <translation>这是集群的登录节点。计算节点用的是什么显卡？</translation>
    </message>
    <message>
        <source>Such as A100</source>
        <translation>例如 A100</translation>
    </message>
    <message>
        <source>Their driver, if known</source>
        <translation>驱动版本（可不填）</translation>
    </message>
    <message>
        <source>The environment&apos;s folder there, if you want to choose it</source>
        <translation>那边存放环境的文件夹（可不填）</translation>
    </message>
    <message>
        <source>The project&apos;s folder there, if you want to choose it</source>
        <translation>那边存放项目的文件夹（可不填）</translation>
    </message>
    <message>
        <source>Download on this computer, even if that one has a network</source>
        <translation>即使那台电脑能联网，也在本机下载</translation>
    </message>
    <message>
        <source>A project of this computer to copy there, if any:</source>
        <translation>要复制过去的本机项目（可不填）：</translation>
    </message>
    <message>
        <source>&amp;My environments there</source>
        <translation>那边的环境(&amp;M)</translation>
    </message>
    <message>
        <source>Your own SSH keys and settings are used. A password is asked for once, and is never saved.</source>
        <translation>使用你自己的 SSH 密钥和配置。密码只询问一次，不会保存。</translation>
    </message>
    <message>
        <source>&amp;Connect</source>
        <translation>连接(&amp;C)</translation>
    </message>
    <message>
        <source>Connected. It runs %1, with glibc %2.</source>
        <translation>已连接。系统是 %1，glibc %2。</translation>
    </message>
    <message>
        <source>How to get WSL</source>
        <translation>如何安装 WSL</translation>
    </message>
    <message>
        <source>Getting ready: %1%</source>
        <translation>正在准备：%1%</translation>
    </message>
    <message>
        <source>&amp;Yes</source>
        <translation>是(&amp;Y)</translation>
    </message>
    <message>
        <source>The version that suits this computer, with its own Python.</source>
        <translation>适合这台电脑的版本，自带 Python。</translation>
    </message>
    <message>
        <source>Run a &amp;project</source>
        <translation>运行项目(&amp;P)</translation>
    </message>
    <message>
        <source>Drop its folder, its ZIP file or its link on this window.</source>
        <translation>把项目文件夹、ZIP 文件或链接拖到这个窗口里。</translation>
    </message>
    <message>
        <source>Open, change or remove one.</source>
        <translation>打开、修改或删除环境。</translation>
    </message>
    <message>
        <source>A certain version, or another folder.</source>
        <translation>指定版本，或换一个文件夹。</translation>
    </message>
    <message>
        <source>Find what is wrong, and fix it.</source>
        <translation>找出问题并修复。</translation>
    </message>
    <message>
        <source>Paste it, and see its cause.</source>
        <translation>粘贴报错，查看原因。</translation>
    </message>
    <message>
        <source>&amp;Another computer</source>
        <translation>另一台电脑(&amp;A)</translation>
    </message>
    <message>
        <source>Your lab&apos;s server, or WSL.</source>
        <translation>实验室的服务器，或 WSL。</translation>
    </message>
    <message>
        <source>Install from a USB stick, or make one.</source>
        <translation>从 U 盘安装，或制作离线包。</translation>
    </message>
    <message>
        <source>Do not use it</source>
        <translation>不使用它</translation>
    </message>
    <message>
        <source>Sign in</source>
        <translation>登录</translation>
    </message>
    <message>
        <source>It is used once, and is not saved.</source>
        <translation>密码只用一次，不会保存。</translation>
    </message>
    <message>
        <source>Why this plan, and other notes</source>
        <translation>选择理由及其他说明</translation>
    </message>
    <message>
        <source>Use the CPU build</source>
        <translation>使用 CPU 版</translation>
    </message>
    <message>
        <source>Use today&apos;s versions</source>
        <translation>使用当前的新版本</translation>
    </message>
    <message>
        <source>Add it to conda&apos;s list</source>
        <translation>加入 conda 的环境列表</translation>
    </message>
    <message>
        <source>Use the versions of %1</source>
        <translation>使用 %1 时的版本</translation>
    </message>
    <message>
        <source>Choose this one</source>
        <translation>选择这一项</translation>
    </message>
    <message>
        <source>Install the compiler</source>
        <translation>安装编译器</translation>
    </message>
    <message>
        <source>Go to the driver</source>
        <translation>前往驱动页面</translation>
    </message>
    <message>
        <source>Use this folder</source>
        <translation>使用这个文件夹</translation>
    </message>
    <message>
        <source>Use the mirror</source>
        <translation>使用镜像</translation>
    </message>
    <message>
        <source>Use the published package</source>
        <translation>使用已发布的包</translation>
    </message>
    <message>
        <source>Add the CUDA Toolkit</source>
        <translation>添加 CUDA Toolkit</translation>
    </message>
    <message>
        <source>Use PyTorch %1</source>
        <translation>使用 PyTorch %1</translation>
    </message>
    <message>
        <source>Allow old model files</source>
        <translation>允许加载旧模型文件</translation>
    </message>
    <message>
        <source>Trust %1</source>
        <translation>信任 %1</translation>
    </message>
    <message>
        <source>Leave out %1</source>
        <translation>不安装 %1</translation>
    </message>
    <message>
        <source>New steps:</source>
        <translation>新的步骤：</translation>
    </message>
    <message>
        <source>%1 has no network, and the project %2 is not on this computer.</source>
        <translation>%1 没有网络，而项目 %2 不在本机上。</translation>
    </message>
    <message>
        <source>Give a copy of the project that is on this computer.</source>
        <translation>请指定本机上的项目副本。</translation>
    </message>
    <message>
        <source>Try the same again. It connects to the work if that is still running, and downloads continue.</source>
        <translation>请再试一次。如果那边的任务仍在运行，会重新连上；下载会从中断处继续。</translation>
    </message>
    <message>
        <source>Try the same again. Downloads continue, but a script starts from the beginning.</source>
        <translation>请再试一次。下载会从中断处继续，但脚本会从头运行。</translation>
    </message>
    <message>
        <source>The card, such as &quot;RTX 3060&quot;, of a cluster&apos;s compute nodes, or of each computer that a bundle is for. Repeatable for bundle.</source>
        <translation>集群计算节点的显卡，或离线包所针对的每台电脑的显卡，例如“RTX 3060”。用于 bundle 时可重复。</translation>
    </message>
    <message>
        <source>Use &amp;WSL</source>
        <translation>使用 WSL(&amp;W)</translation>
    </message>
    <message>
        <source>Download the packages that %1 lacks</source>
        <translation>下载 %1 缺少的包</translation>
    </message>
    <message>
        <source>Downloading a small Python, to work out the packages and their size...</source>
        <translation>正在下载一个小的 Python，用来算出所需的包和大小…</translation>
    </message>
</context>
</TS>
