<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fracas">
    <comment>Fracas encounter</comment>
    <sub-class-of type="application/json"/>
    <icon name="fracas"/>
    <glob pattern="*.fracas"/>
  </mime-type>
</mime-info>
