<?xml version="1.0" encoding="UTF-8"?>
<!-- Desktops already know ADF. Archives stay with their archiver; drop one on the window. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-amiga-disk-image">
    <comment>Amiga disk image</comment>
    <glob pattern="*.adz"/>
    <glob pattern="*.dms"/>
    <glob pattern="*.ipf"/>
    <glob pattern="*.rp9"/>
  </mime-type>
  <mime-type type="application/x-amiga-executable">
    <comment>Amiga program</comment>
    <magic priority="50">
      <match type="big32" offset="0" value="0x000003f3"/>
    </magic>
  </mime-type>
</mime-info>
